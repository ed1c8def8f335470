// Divides the instance by each attribute's divisor. Instances come in order, so it only counts.
// `quotient_o` depends combinationally on the inputs.
module instance_divider
  import rastrum_pkg::*;
(
    input  logic        clk_i,
    input  logic        clear_i,
    input  logic [ 4:0] slot_i,
    input  logic [31:0] divisor_i,
    input  logic        next_instance_i,  // The vertex follows the slot's last one by an instance.
    input  logic        commit_i,
    output logic [31:0] quotient_o
);
  /*verilator inline_module*/
  logic [31:0] quotients[MaxVertexInputs];
  logic [31:0] remainders[MaxVertexInputs];
  logic [MaxVertexInputs-1:0] advanced_q;  // The others are still zero.

  logic [31:0] remainder;
  always_comb begin
    quotient_o = advanced_q[slot_i] ? quotients[slot_i] : '0;
    remainder  = '0;
    if (next_instance_i) begin
      remainder = advanced_q[slot_i] ? remainders[slot_i] + 1 : 1;
      if (remainder == divisor_i) begin
        quotient_o += 1;
        remainder = '0;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      advanced_q <= '0;
    end else if (commit_i && next_instance_i) begin
      advanced_q[slot_i] <= 1'b1;
      quotients[slot_i]  <= quotient_o;
      remainders[slot_i] <= remainder;
    end
  end
endmodule
