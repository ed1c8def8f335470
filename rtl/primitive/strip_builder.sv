// Stores what a quad of geometry shaders has emitted, and then walks each thread's strips. It reads
// a slot of one corner a cycle, and claims the outputs with the last corner. It also reports each
// draw's count of primitives, when the draw's token is back from the geometry core.
// The ready outputs, the claims and ended_o depend combinationally on the inputs.
module strip_builder
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                announcement_valid_i,
    output logic                announcement_ready_o,
    input  announcement_t       announcement_i,
    input  logic                emitted_valid_i,
    output logic                emitted_ready_o,
    input  quad_beat_t          emitted_i,
    output logic                ended_o,
    input  outputs_t            room_i,
    output outputs_t            claims_o,
    output heading_t            heading_o,
    output logic                corner_valid_o,        // Lane `lane_o` of `slot_o` is this corner.
    output logic          [1:0] corner_o,
    output logic          [1:0] lane_o,
    output quad_slot_t          slot_o,
    output logic                generated_valid_o,
    input  logic                generated_ready_i,
    output retirement_t         generated_o,
    output counter_t            emitted_count_o
);
  typedef logic [$clog2(MaxEmittedSlots)-1:0] address_t;
  typedef enum logic [1:0] {Fill, Probe, Decide, Send} phase_e;

  localparam address_t ExtrasSlot = 1;

  primitive_assembly_state_t state;
  phase_e phase_q;
  address_t [3:0] counts_q;
  address_t taken_q, most_q, read_address;
  address_t walked_q;  // The slots of this thread's vertices so far.
  address_t [2:0] starts_q;  // Where the last three vertices start; the latest is number 0.
  slot_number_t slot_q;
  logic [1:0] lane_q, corner_q, held_q, corners;
  logic [31:0] primitives_q;
  logic odd_q, stores, reads, generated_room;

  assign state = announcement_i.state;
  assign corners = state.emitted_shape;

  always_comb begin
    automatic logic [1:0] age = '0;
    {announcement_ready_o, emitted_ready_o, ended_o, claims_o, stores, reads, read_address} = '0;
    if (phase_q == Fill) begin
      if (emitted_valid_i && announcement_valid_i) begin
        stores = emitted_i.token == TokenData;
        announcement_ready_o = !stores && generated_room;
        emitted_ready_o = stores || generated_room;
        ended_o = announcement_ready_o && corners != 0;
      end
    end else if (phase_q == Probe) begin
      reads = 12'(walked_q) + 12'(drawn_slots(state)) <= 12'(counts_q[lane_q]);
      read_address = 1'b1 + walked_q + ExtrasSlot;
    end else if (phase_q == Send) begin
      age = odd_q && corner_q != 2 ? corner_q + 1'b1 : corners - 1'b1 - corner_q;
      read_address = starts_q[age] + address_t'(slot_q);
      if (corner_q + 1'b1 == corners) claims_o = route_of(state, slot_q);
      reads = (claims_o & ~room_i) == 0;
      if (!reads) claims_o = '0;
    end
  end

  sram #(quad_slot_t, MaxEmittedSlots) u_slots (
      .clk_i,
      .write_i(stores), .write_address_i(taken_q), .write_data_i(emitted_i.value),
      .read_i(reads), .read_address_i(read_address), .read_data_o(slot_o)
  );

  always_ff @(posedge clk_i) begin
    corner_valid_o <= 1'b0;
    if (!rst_ni) begin
      phase_q <= Fill;
      {taken_q, walked_q, slot_q, lane_q, corner_q, primitives_q, emitted_count_o} <= '0;
    end else if (announcement_ready_o) begin
      primitives_q <= '0;
    end else if (stores) begin
      automatic address_t most = taken_q == 0 ? '0 : most_q;
      BeatIsOfAGeometryShader_A :
      assert (corners != 0 && emitted_i.lanes != 0 && !emitted_i.closes_warp);
      if (taken_q == 0) begin
        for (int lane = 0; lane < 4; lane++) begin
          automatic address_t count = address_t'(emitted_i.value[0][lane]);
          counts_q[lane] <= count;
          if (count > most) most = count;
        end
      end
      most_q  <= most;
      taken_q <= taken_q == most ? '0 : taken_q + 1'b1;
      if (taken_q == most) phase_q <= Probe;
    end else if (phase_q == Probe) begin
      if (reads) phase_q <= Decide;
      else if (lane_q == 3) phase_q <= Fill;
      if (!reads) {lane_q, walked_q} <= {lane_q + 1'b1, address_t'(0)};
    end else if (phase_q == Decide) begin
      automatic logic [1:0] earlier = walked_q == 0 || slot_o[3][lane_q] != 0 ? '0 : held_q;
      automatic logic completes = earlier >= corners - 1'b1;
      automatic logic odd = corners == 3 && earlier == 3 && !odd_q;
      held_q <= earlier + 2'(earlier != 3);
      odd_q <= odd;
      starts_q <= {starts_q[1:0], walked_q + 1'b1};
      walked_q <= walked_q + address_t'(drawn_slots(state));
      heading_o <= '{
          token: TokenData,
          provoking: state.provoking_first ? 2'(odd) : corners - 1'b1,
          inner_edges: '0,
          continues: corners == 2 && earlier > 1,
          vertex_count: 3'(corners)
      };
      primitives_q <= primitives_q + 32'(completes);
      emitted_count_o <= emitted_count_o + counter_t'(completes);
      phase_q <= completes ? Send : Probe;
    end else if (reads) begin
      {corner_valid_o, corner_o, lane_o} <= {1'b1, corner_q, lane_q};
      corner_q <= corner_q + 1'b1;
      if (corner_q + 1'b1 == corners) begin
        automatic logic is_last = slot_q + 1'b1 == drawn_slots(state);
        corner_q <= '0;
        slot_q   <= is_last ? '0 : slot_q + 1'b1;
        if (is_last) phase_q <= Probe;
      end
    end
  end

  fifo #(retirement_t, PrimitiveAssemblyGeneratedDepth) u_generated (
      .clk_i, .rst_ni,
      .room_o(generated_room), .push_i(announcement_ready_o),
      .item_i({emitted_i.token, announcement_i.primitives + primitives_q}),
      .valid_o(generated_valid_o), .ready_i(generated_ready_i), .item_o(generated_o)
  );
endmodule
