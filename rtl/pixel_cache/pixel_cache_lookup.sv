// The early half of a pixel cache: looks up each access, and asks memory for the lines it needs.
// One access a cycle, and one more cycle for each fill or miss in a region. access_ready_o,
// job_push_o and fetch_o depend combinationally on the two rooms.
module pixel_cache_lookup
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
#(
    parameter int Sets = 1,
    parameter int Ways = 1
) (
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          access_valid_i,
    output logic          access_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // Only the low bits of a tile's position choose its set.
    input  cache_access_t access_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  cache_command_t command_i,  // Of the access, if that is a token.
    input  logic          job_room_i,
    output logic          job_push_o,
    output cache_job_t    job_o,
    input  logic          fetch_room_i,
    output logic          fetch_o,
    input  logic          eviction_over_i,  // The oldest tracked line is in memory.
    input  logic          flush_over_i,
    output cache_command_t regions_o[CacheRegions],
    input  logic          written_i,
    input  tenant_t       written_tenant_i,
    input  logic          written_half_i
);
  /*verilator inline_module*/
  localparam int SetBits = Sets > 1 ? $clog2(Sets) : 1;
  localparam int WayBits = Ways > 1 ? $clog2(Ways) : 1;
  localparam int SlotBits = Sets * Ways > 1 ? $clog2(Sets * Ways) : 1;

  logic takes, flushes, hit, replaces, whole, written, misses, lacks_line, searches, fetches;
  logic busy, tracked, expansion_valid;
  region_t region;
  line_state_e state;
  cache_job_t expansion;
  logic [SetBits-1:0] row, reversed_row, set_index, set_q;
  logic [WayBits-1:0] way;
  logic [SlotBits-1:0] slot;
  line_number_t replaced_line, line_q;
  quad_access_t quad_q;
  logic held_q, searched_q, flushes_q;
  // Whether a line has been fetched, and whether any access may have written it.
  logic [1:0] whole_and_written[Sets*Ways];
  // Evicted lines that memory may not have yet, and those of them that the held fill must await.
  line_number_t evicted_lines[RopEvictions];
  logic [RopEvictions-1:0] pending_q, awaited_q;
  logic [$clog2(RopEvictions)-1:0] newest_q, oldest_q;

  // With y's bits reversed, any aligned rectangle of `Sets` tiles has one in each set.
  assign row = SetBits'(access_i.tile_y);
  assign reversed_row = {<<{row}};
  assign set_index = Sets > 1 ? SetBits'(access_i.tile_x) ^ reversed_row : '0;

  cache_tags #(
      .Sets(Sets),
      .Ways(Ways)
  ) u_tags (
      .clk_i,
      .rst_ni,
      .invalidate_i(takes && flushes),
      .look_up_i(takes && (access_i.quad.reads || access_i.quad.writes)),
      .set_i(set_index),
      .tag_i(access_i.line),
      .hit_o(hit),
      .way_o(way),
      .evicts_o(replaces),
      .evicted_tag_o(replaced_line)
  );

  pixel_cache_regions u_regions (
      .start_i(takes && flushes),
      .busy_o(busy),
      .probe_i(misses || lacks_line),
      .probe_line_i(line_q),
      .tracked_o(tracked),
      .region_o(region),
      .state_o(state),
      .job_valid_o(expansion_valid),
      .job_ready_i(job_push_o),
      .job_o(expansion),
      .*
  );

  always_comb begin
    {slot, whole, written, misses, lacks_line} = '0;
    if (held_q) begin
      slot = SlotBits'(32'(set_q) * Ways + 32'(way));
      {whole, written} = whole_and_written[slot];
      misses = (quad_q.reads || quad_q.writes) && !hit;
      lacks_line = quad_q.reads && (misses || !whole);
    end
  end

  // The line's state is read in every cycle of the wait, so it is fresh when the write-back is over.
  always_comb begin
    {job_push_o, job_o, searches, fetches} = '0;
    if (held_q) begin
      searches = lacks_line || tracked;
      job_o.quad = quad_q;
      job_o.misses = misses;
      job_o.evicts = misses && replaces && written;
      job_o.flushes = flushes_q;
      job_o.slot = 12'(slot);
      job_o.source = tracked ? state : LinePlain;
      job_o.tenant.line = line_q;
      job_o.tenant.whole = lacks_line || job_o.source != LinePlain;
      if (tracked) begin
        job_o.tenant.tracked = 1'b1;
        job_o.tenant.region = region;
        job_o.tenant.packs = job_o.tenant.whole && regions_o[region].codec != LineCodecNone &&
            (!regions_o[region].revisits_only || quad_q.reads && state != LineCleared);
      end
    end else if (expansion_valid) begin
      job_o = expansion;
    end
    if (held_q || expansion_valid) begin
      fetches = job_o.tenant.whole && job_o.source != LineCleared;
      job_push_o = job_room_i && !(job_o.evicts && pending_q[newest_q]) &&
          (!fetches || fetch_room_i) && (!searches || searched_q && (awaited_q & pending_q) == 0);
    end
  end

  assign fetch_o = job_push_o && fetches;
  assign access_ready_o = !busy && (!held_q || job_push_o);
  assign takes = access_valid_i && access_ready_o;
  assign flushes = access_i.quad.token == TokenBarrier ||
      access_i.quad.token != TokenData && command_i.op != CacheOpNone;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {held_q, pending_q, newest_q, oldest_q} <= '0;
    end else begin
      if (job_push_o) begin
        if (job_o.quad.reads || job_o.quad.writes) begin
          whole_and_written[slot] <=
              {whole && hit || job_o.tenant.whole, written && hit || quad_q.writes};
        end
        if (job_o.evicts) begin
          evicted_lines[newest_q] <= replaced_line;
          pending_q[newest_q] <= 1'b1;
          newest_q <= newest_q + 1'b1;
        end
        held_q <= 1'b0;
      end else if (searches && !searched_q) begin
        automatic logic [RopEvictions-1:0] awaited = '0;
        for (int i = 0; i < RopEvictions; i++) if (evicted_lines[i] == line_q) awaited[i] = 1'b1;
        awaited_q  <= awaited;
        searched_q <= 1'b1;
      end
      if (takes) begin
        {held_q, searched_q, flushes_q} <= {2'b10, flushes};
        {quad_q, line_q, set_q} <= {access_i.quad, access_i.line, set_index};
      end
      if (eviction_over_i) begin
        OnlyPendingEvictionsEnd_A : assert (pending_q[oldest_q]);
        pending_q[oldest_q] <= 1'b0;
        oldest_q <= oldest_q + 1'b1;
      end
    end
  end
endmodule
