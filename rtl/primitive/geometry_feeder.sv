// Gathers four primitives, each in a memory of its own, and sends them to the geometry shader as a
// quad: their ids, and then each slot. It takes nothing while it is sending.
// No output depends combinationally on an input.
module geometry_feeder
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    output logic                sending_o,
    output logic                empty_o,
    output logic                room_o,
    input  logic                copy_i,        // `slot_i` follows in the next cycle.
    input  logic                is_last_i,     // of its primitive
    input  logic         [31:0] id_i,
    input  vertex_slot_t        slot_i,
    input  logic                flush_i,
    input  logic                send_token_i,
    input  token_e              token_i,
    output logic                inputs_valid_o,
    input  logic                inputs_ready_i,
    output quad_beat_t          inputs_o
);
  typedef logic [$clog2(MaxGeometryInputSlots)-1:0] address_t;

  logic [3:0] lanes_q, writes_q, read_lanes_q;
  logic [3:0][31:0] ids_q;
  address_t number_q, slots_q, write_address_q;  // number_q counts the slots copied, or the beats.
  logic sends, read_q, reads_ids_q, pushes_q;
  token_e token_q;
  vertex_slot_t slots[4];
  quad_beat_t beat_q;

  assign empty_o = lanes_q == 0;
  assign sends = sending_o && room_o;

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    sram #(vertex_slot_t, MaxGeometryInputSlots) u_slots (
        .clk_i,
        .write_i(writes_q[lane]), .write_address_i(write_address_q), .write_data_i(slot_i),
        .read_i(sends && number_q != 0), .read_address_i(number_q - 1'b1), .read_data_o(slots[lane])
    );
  end

  always_ff @(posedge clk_i) begin
    if (read_q) begin
      for (int lane = 0; lane < 4; lane++) begin
        for (int c = 0; c < 4; c++) begin
          if (!read_lanes_q[lane] || (reads_ids_q && c != 0)) beat_q.value[c][lane] <= '0;
          else beat_q.value[c][lane] <= reads_ids_q ? ids_q[lane] : slots[lane][c];
        end
      end
      {beat_q.token, beat_q.lanes, beat_q.closes_warp} <= {token_q, read_lanes_q, 1'b0};
    end
    pushes_q <= read_q;

    read_q   <= sends || send_token_i;
    writes_q <= '0;
    if (sends || send_token_i) begin
      {read_lanes_q, reads_ids_q} <= {lanes_q, number_q == 0};
      token_q <= sends ? TokenData : token_i;
    end
    if (sends) begin
      number_q <= number_q + 1'b1;
      if (number_q == slots_q) {sending_o, lanes_q, number_q} <= '0;
    end else if (copy_i) begin
      CopiesOnlyBetweenQuads_A : assert (!rst_ni || !sending_o);
      writes_q <= lanes_q + 1'b1;
      write_address_q <= number_q;
      number_q <= is_last_i ? '0 : number_q + 1'b1;
      if (is_last_i) begin
        ids_q[2'($countones(lanes_q))] <= id_i;
        slots_q <= number_q + 1'b1;
        {sending_o, lanes_q} <= {lanes_q[2], lanes_q[2:0], 1'b1};
      end
    end else if (flush_i) begin
      sending_o <= 1'b1;
    end
    if (!rst_ni) {sending_o, lanes_q, number_q, read_q, pushes_q} <= '0;
  end

  stream_queue #(quad_beat_t, PrimitiveAssemblyGeometryInputsDepth) u_inputs (
      .clk_i, .rst_ni,
      .room_o, .claim_i(sends || send_token_i), .push_i(pushes_q), .item_i(beat_q),
      .valid_o(inputs_valid_o), .ready_i(inputs_ready_i), .item_o(inputs_o)
  );
endmodule
