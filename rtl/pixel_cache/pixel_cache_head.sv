// The late half of a pixel cache: evicts, fills, reads and updates lines, strictly in order.
// One job a cycle, and one more cycle for a job that misses or fills. A job that starts in cycle t
// offers its pixels in t + 2, and its update is taken UpdateCycles and its extra cycles later.
// start_o, job_ready_o, write_claim_o and data_ready_o depend combinationally on the valids and rooms.
module pixel_cache_head
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
#(
    parameter int Lines = 1,
    parameter int UpdateCycles = 1
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  cache_command_t       regions_i[CacheRegions],
    input  logic                 job_valid_i,
    output logic                 job_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // A small cache has a short slot number.
    input  cache_job_t           job_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                 data_valid_i,
    output logic                 data_ready_o,
    input  read_reply_t          data_i,
    input  logic                 write_room_i,
    output logic                 write_claim_o,
    output logic                 write_push_o,
    output tenant_t              write_tenant_o,
    output logic                 write_half_o,
    output write_request_t       write_o,
    input  logic                 departure_room_i,
    output logic                 departure_push_o,
    output departure_e           departure_o,
    input  logic                 room_i,
    output logic                 start_o,
    output logic                 reading_o,  // In the cycle before stored_valid_o.
    output logic                 opens_draw_o,  // Likewise, for the first access of a draw.
    output logic                 stored_valid_o,
    output token_e               token_o,
    output logic           [3:0] pixels_o,
    output quad_elements_t       stored_o,
    input  quad_update_t         update_i
);
  /*verilator inline_module*/
  localparam int SlotBits = Lines > 1 ? $clog2(Lines) : 1;
  localparam int Stages = 2 + UpdateCycles;

  typedef enum logic [1:0] {
    Serving,
    FindingDirty,
    WritingDirty
  } phase_e;

  typedef struct packed {
    logic [15:0]  slot;
    quad_access_t quad;
  } flight_t;

  phase_e phase_q;
  logic prepared_q;  // The job's line has been replaced or filled.
  logic [Stages-1:0] flying_q, writing_q;
  /* verilator lint_off UNUSEDSIGNAL */
  flight_t [Stages-1:0] flights_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [SlotBits-1:0] slot, dirty_slot_q;
  logic found_q, in_draw_q, barrier_q, leaves_q;
  logic [5:0] spent_q;  // Of the job's extra cycles.
  tenant_t tenant;
  logic [LineWords-1:0][31:0] line;
  logic [63:0] dirty_bytes;
  logic [Lines-1:0] dirty;
  logic [1:0][63:0] rows;
  logic needs_line, fetches, blocked, displaces_dirty, prepares, flushes, writes_back, replaces;

  always_comb begin
    {start_o, job_ready_o, data_ready_o, prepares, flushes, writes_back, replaces} = '0;
    {needs_line, fetches, blocked, displaces_dirty} = '0;
    slot = dirty_slot_q;
    if (job_valid_i) begin
      needs_line = (job_i.misses || job_i.tenant.whole) && !prepared_q;
      slot = SlotBits'(job_i.slot);
      for (int i = 0; i < Stages; i++) begin
        if (writing_q[i] && flights_q[i].slot == 16'(slot)) begin
          blocked |= needs_line || job_i.quad.reads &&
              flights_q[i].quad.offset == job_i.quad.offset &&
              (flights_q[i].quad.pixels & job_i.quad.pixels) != 0;
        end
      end
      if (needs_line) begin
        displaces_dirty = job_i.misses && dirty[slot];
        fetches = job_i.tenant.whole && job_i.source != LineCleared;
        prepares = !blocked && (data_valid_i || !fetches) && (write_room_i || !displaces_dirty);
        data_ready_o = prepares && fetches;
        replaces = prepares && job_i.misses;
        writes_back = prepares && displaces_dirty;
      end else if (job_i.tenant.expands) begin
        job_ready_o = 1'b1;
      end else begin
        start_o = spent_q == 0 && !blocked && room_i;
        job_ready_o = (start_o || spent_q != 0) && spent_q == job_i.quad.extra_cycles;
      end
    end else if (phase_q == WritingDirty) begin
      flushes = departure_room_i && (write_room_i || !found_q);
      writes_back = flushes && found_q;
      replaces = writes_back;
    end
  end

  pixel_store #(
      .Lines(Lines)
  ) u_store (
      .clk_i,
      .rst_ni,
      .regions_i,
      .dirty_o(dirty),
      .slot_i(slot),
      .read_line_i(writes_back || start_o && job_i.quad.reads && job_i.quad.element_shift > 2),
      .line_o(line),
      .dirty_bytes_o(dirty_bytes),
      .tenant_o(tenant),
      .read_quad_i(start_o && job_i.quad.reads),
      .read_word_i(job_i.quad.offset[5:3]),
      .read_element_shift_i(job_i.quad.element_shift),
      .rows_o(rows),
      .replace_i(replaces),
      .admit_i(prepares),
      .tenant_i(job_i.tenant),
      .source_i(job_i.source),
      .fill_data_i(data_i),
      .update_i(writing_q[Stages-1]),
      .update_slot_i(SlotBits'(flights_q[Stages-1].slot)),
      .update_offset_i(flights_q[Stages-1].quad.offset),
      .update_element_shift_i(flights_q[Stages-1].quad.element_shift),
      .update_data_i(update_i)
  );

  line_encoder u_encoder (
      .clk_i,
      .rst_ni,
      .regions_i,
      .valid_i(leaves_q),
      .tenant_i(tenant),
      .words_i(line),
      .dirty_bytes_i(dirty_bytes),
      .valid_o(write_push_o),
      .tenant_o(write_tenant_o),
      .half_o(write_half_o),
      .write_o
  );

  assign write_claim_o = writes_back;
  assign {stored_valid_o, reading_o} = flying_q[1:0];
  assign opens_draw_o = reading_o && !in_draw_q;
  assign token_o = flights_q[1].quad.token;
  assign pixels_o = flights_q[1].quad.pixels;

  task automatic pick_pixels(logic [2:0] offset, logic [1:0] element_shift);
    logic [ 5:0] element_bits;
    logic [31:0] element_mask;
    element_bits = 6'd8 << element_shift;
    element_mask = 32'(~(~64'b0 << element_bits));
    for (int row = 0; row < 2; row++) begin
      logic [63:0] pair;
      pair = rows[row] >> {offset, 3'b0};
      stored_o[0][2*row]   <= 32'(pair) & element_mask;
      stored_o[0][2*row+1] <= 32'(pair >> element_bits) & element_mask;
    end
  endtask

  // A row of a tile of wide elements is half the line.
  task automatic pick_wide_pixels(logic right_half, logic has_four_words);
    for (int pixel = 0; pixel < 4; pixel++) begin
      for (int word = 0; word < 2; word++) begin
        stored_o[word][pixel] <= has_four_words ? line[4*pixel+word] :
            line[{1'(pixel >> 1), right_half, 1'(pixel), 1'(word)}];
        stored_o[2+word][pixel] <= line[4*pixel+2+word];
      end
    end
  endtask

  always_ff @(posedge clk_i) begin
    if ((flying_q | writing_q) != 0 || start_o || job_ready_o) begin
      if (flying_q[0] && flights_q[0].quad.reads) begin
        if (flights_q[0].quad.element_shift > 2) begin
          pick_wide_pixels(flights_q[0].quad.offset[4], flights_q[0].quad.element_shift[2]);
        end else begin
          pick_pixels(flights_q[0].quad.offset[2:0], flights_q[0].quad.element_shift[1:0]);
        end
      end
      if (flying_q[0]) in_draw_q <= flights_q[0].quad.token == TokenData;
      for (int i = Stages - 1; i > 0; i--) flights_q[i] <= flights_q[i-1];
      flights_q[0] <= {16'(slot), job_i.quad};
      flying_q <= Stages'({flying_q, start_o});
      writing_q <= Stages'({writing_q, job_ready_o && job_i.quad.writes});
    end

    if (job_ready_o) spent_q <= '0;
    else if (start_o || spent_q != 0) spent_q <= spent_q + 1'b1;

    leaves_q <= writes_back;
    // Lines leave at least two cycles apart, so a room seen now is still there in the next cycle.
    departure_push_o <= flushes || prepares && job_i.evicts;
    if (prepares) begin
      DirtyVictimsAreTracked_A : assert (!rst_ni || !writes_back || job_i.evicts);
      departure_o <= writes_back ? DepartureEvicted : DepartureClean;
      prepared_q  <= 1'b1;
    end else if (job_ready_o) begin
      NoJobsWhileFlushing_A : assert (!rst_ni || phase_q == Serving);
      prepared_q <= 1'b0;
      barrier_q  <= job_i.quad.token == TokenBarrier;
      if (job_i.flushes) phase_q <= FindingDirty;
    end else if (flushes) begin
      departure_o <= found_q ? DepartureFlushed : barrier_q ? DepartureFence : DepartureDrained;
      phase_q <= found_q ? FindingDirty : Serving;
    end else if (phase_q == FindingDirty && writing_q == 0) begin
      for (int i = Lines - 1; i >= 0; i--) if (dirty[i]) dirty_slot_q <= SlotBits'(i);
      found_q <= dirty != 0;
      phase_q <= WritingDirty;
    end

    if (!rst_ni) begin
      {flying_q, writing_q, prepared_q, in_draw_q, spent_q, leaves_q, departure_push_o} <= '0;
      phase_q <= Serving;
    end
  end
endmodule
