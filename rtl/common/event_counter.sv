// Adds `amount_i` in each cycle.
module event_counter
  import rastrum_pkg::*;
#(
    parameter int AmountBits = 1
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic     [AmountBits-1:0] amount_i,
    output counter_t                  count_o
);
  /*verilator inline_module*/
  always_ff @(posedge clk_i) begin
    if (!rst_ni) count_o <= '0;
    else count_o <= count_o + counter_t'(amount_i);
  end
endmodule
