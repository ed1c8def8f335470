// The early half of a pixel cache: looks up each access, and asks memory for the lines it needs.
// One access a cycle, and one more cycle for each fill. access_ready_o, job_push_o and fetch_o
// depend combinationally on the two rooms.
module pixel_cache_lookup
  import rastrum_pkg::*;
  import rop_pkg::*;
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
    input  logic          job_room_i,
    output logic          job_push_o,
    output cache_job_t    job_o,
    input  logic          fetch_room_i,
    output logic          fetch_o,
    input  logic          eviction_over_i,  // The oldest tracked line is in memory.
    input  logic          flush_over_i,
    output counter_t      hits_count_o,
    output counter_t      misses_count_o
);
  /*verilator inline_module*/
  localparam int SetBits = Sets > 1 ? $clog2(Sets) : 1;
  localparam int WayBits = Ways > 1 ? $clog2(Ways) : 1;
  localparam int SlotBits = Sets * Ways > 1 ? $clog2(Sets * Ways) : 1;

  logic takes, hit, replaces, whole, written, misses, fills, evicts;
  logic [SetBits-1:0] row, reversed_row, set_index, set_q;
  logic [WayBits-1:0] way;
  logic [SlotBits-1:0] slot;
  line_number_t replaced_line, line_q;
  quad_access_t quad_q;
  logic held_q, searched_q, flushing_q;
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
      .invalidate_i(takes && access_i.quad.token == TokenBarrier),
      .look_up_i(takes && (access_i.quad.reads || access_i.quad.writes)),
      .set_i(set_index),
      .tag_i(access_i.line),
      .hit_o(hit),
      .way_o(way),
      .evicts_o(replaces),
      .evicted_tag_o(replaced_line)
  );

  always_comb begin
    {job_push_o, fetch_o, job_o, slot, whole, written, misses, fills, evicts} = '0;
    if (held_q) begin
      slot = SlotBits'(32'(set_q) * Ways + 32'(way));
      {whole, written} = whole_and_written[slot];
      misses = (quad_q.reads || quad_q.writes) && !hit;
      fills = quad_q.reads && (misses || !whole);
      evicts = misses && replaces && written;
      job_o = {quad_q, misses, fills, evicts, 12'(slot), line_q};
      job_push_o = job_room_i && !(evicts && pending_q[newest_q]) &&
          (!fills || searched_q && fetch_room_i && (awaited_q & pending_q) == 0);
      fetch_o = job_push_o && fills;
    end
  end

  assign access_ready_o = !flushing_q && (!held_q || job_push_o);
  assign takes = access_valid_i && access_ready_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {held_q, flushing_q, pending_q, newest_q, oldest_q} <= '0;
      hits_count_o <= '0;
      misses_count_o <= '0;
    end else begin
      if (job_push_o) begin
        if (quad_q.reads || quad_q.writes) begin
          whole_and_written[slot] <=
              {whole && hit || quad_q.reads, written && hit || quad_q.writes};
          if (hit) hits_count_o <= hits_count_o + 1'b1;
          else misses_count_o <= misses_count_o + 1'b1;
        end
        if (evicts) begin
          evicted_lines[newest_q] <= replaced_line;
          pending_q[newest_q] <= 1'b1;
          newest_q <= newest_q + 1'b1;
        end
        held_q <= 1'b0;
      end else if (fills && !searched_q) begin
        automatic logic [RopEvictions-1:0] awaited = '0;
        for (int i = 0; i < RopEvictions; i++) if (evicted_lines[i] == line_q) awaited[i] = 1'b1;
        awaited_q  <= awaited;
        searched_q <= 1'b1;
      end
      if (takes) begin
        {held_q, searched_q} <= 2'b10;
        {quad_q, line_q, set_q} <= {access_i.quad, access_i.line, set_index};
        flushing_q <= access_i.quad.token == TokenBarrier;
      end
      if (eviction_over_i) begin
        OnlyPendingEvictionsEnd_A : assert (pending_q[oldest_q]);
        pending_q[oldest_q] <= 1'b0;
        oldest_q <= oldest_q + 1'b1;
      end
      if (flush_over_i) flushing_q <= 1'b0;
    end
  end
endmodule
