// A memory with one write port and one registered read port. A read of the address being written
// gives the old data.
module sram #(
    parameter type word_t = logic [31:0],
    parameter int Words = 2,
    localparam int AddressBits = Words > 1 ? $clog2(Words) : 1
) (
    input  logic                    clk_i,
    input  logic                    write_i,
    input  logic  [AddressBits-1:0] write_address_i,
    input  word_t                   write_data_i,
    input  logic                    read_i,
    input  logic  [AddressBits-1:0] read_address_i,
    output word_t                   read_data_o
);
  /*verilator inline_module*/
  word_t words[Words];

  always_ff @(posedge clk_i) begin
    if (read_i) read_data_o <= words[read_address_i];
    if (write_i) words[write_address_i] <= write_data_i;
  end
endmodule
