// Grants the first client that asks, counting from the one after the last grant.
// The outputs depend combinationally on request_i.
module round_robin_arbiter #(
    parameter  int Clients   = 2,
    localparam int IndexBits = Clients > 1 ? $clog2(Clients) : 1
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [  Clients-1:0] request_i,
    output logic [  Clients-1:0] grant_o,
    output logic [IndexBits-1:0] index_o
);
  /*verilator inline_module*/
  logic [Clients-1:0] after_last_q, candidates;
  assign candidates = (request_i & after_last_q) != 0 ? request_i & after_last_q : request_i;
  assign grant_o = candidates & -candidates;
  assign index_o = IndexBits'($countones(grant_o - 1'b1));

  always_ff @(posedge clk_i) begin
    if (!rst_ni) after_last_q <= '1;
    else if (grant_o != 0) after_last_q <= ~(grant_o | (grant_o - 1'b1));
  end
endmodule
