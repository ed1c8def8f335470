// Carries what a pipeline does not change past its stages, in a ring, so that nothing shifts.
// item_o shows an item Cycles (2 or more) after valid_i, and holds it until the next.
module raster_delay #(
    parameter type item_t = logic,
    parameter int  Cycles = 2,
    parameter int  Items  = Cycles  // the most that are on their way
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    input  logic  valid_i,
    input  item_t item_i,
    output item_t item_o
);
  /*verilator inline_module*/
  localparam int IndexBits = $clog2(Items);

  logic [Cycles-2:0] valid_q;
  logic [IndexBits-1:0] write_q, read_q;

  sram #(
      .word_t(item_t),
      .Words (1 << IndexBits)
  ) u_ring (
      .clk_i,
      .write_i(valid_i),
      .write_address_i(write_q),
      .write_data_i(item_i),
      .read_i(valid_q[Cycles-2]),
      .read_address_i(read_q),
      .read_data_o(item_o)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {valid_q, write_q, read_q} <= '0;
    end else if (valid_i || valid_q != 0) begin
      write_q <= write_q + IndexBits'(valid_i);
      read_q  <= read_q + IndexBits'(valid_q[Cycles-2]);
      valid_q <= (Cycles - 1)'({valid_q, valid_i});
    end
  end
endmodule
