// Turns each pass into steps of the latency FIFO, one a cycle: for each miss a fill, with its read
// request, and then the read of the banks. pass_ready_o depends combinationally on the pass.
module texture_requests
  import rastrum_pkg::*;
  import texture_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          pass_valid_i,
    output logic          pass_ready_o,
    input  pass_t         pass_i,
    output logic          step_valid_o,
    input  logic          step_ready_i,
    output step_t         step_o,
    output logic          read_valid_o,
    input  logic          read_ready_i,
    output read_request_t read_o
);
  logic steps_room, reads_room, sends;
  logic [1:0] bank;
  bank_mask_t requested_q, missing;
  step_t step;

  assign missing = pass_i.missing & ~requested_q;
  assign bank = missing[0] ? 0 : missing[1] ? 1 : missing[2] ? 2 : 3;
  assign sends = pass_valid_i && steps_room && (missing == 0 || reads_room);
  assign pass_ready_o = sends && missing == 0;

  always_comb begin
    step = pass_i.read;
    if (missing != 0) {step.fills, step.ends_probe, step.banks} = {2'b10, bank_mask_t'(1) << bank};
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || pass_ready_o) requested_q <= '0;
    else if (sends) requested_q <= requested_q | step.banks;
  end

  fifo #(step_t, TextureStepDepth) u_steps (
      .clk_i, .rst_ni,
      .room_o(steps_room), .push_i(sends), .item_i(step),
      .valid_o(step_valid_o), .ready_i(step_ready_i), .item_o(step_o)
  );
  fifo #(read_request_t, TextureTexelReadDepth) u_reads (
      .clk_i, .rst_ni,
      .room_o(reads_room), .push_i(sends && step.fills), .item_i(pass_i.lines[bank] * LineBytes),
      .valid_o(read_valid_o), .ready_i(read_ready_i), .item_o(read_o)
  );
endmodule
