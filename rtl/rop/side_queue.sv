// Carries what only a later stage needs, beside a path whose own queues bound how much that is.
// So it has no handshake: it is never full at a push, nor empty at a pop.
module side_queue #(
    parameter type item_t = logic,
    parameter int  Depth  = 2
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    input  logic  push_i,
    input  item_t item_i,
    input  logic  load_i,  // item_o is the next item from the following cycle on.
    output item_t item_o
);
  /*verilator inline_module*/
  localparam int IndexBits = $clog2(Depth + 1);

  logic [IndexBits-1:0] read_q, write_q;

  sram #(
      .word_t(item_t),
      .Words (2 ** IndexBits)
  ) u_items (
      .clk_i,
      .write_i(push_i),
      .write_address_i(write_q),
      .write_data_i(item_i),
      .read_i(load_i),
      .read_address_i(read_q),
      .read_data_o(item_o)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {read_q, write_q} <= '0;
    end else begin
      if (push_i) begin
        NeverOverflows_A : assert (write_q + 1'b1 != read_q);
        write_q <= write_q + 1'b1;
      end
      if (load_i) begin
        NeverUnderflows_A : assert (read_q != write_q);
        read_q <= read_q + 1'b1;
      end
    end
  end
endmodule
