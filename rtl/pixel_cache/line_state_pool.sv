// The SRAM of the lines' states: a registered read of a word, and a write of one state or a word.
module line_state_pool
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
#(
    localparam int Words = LineStates / LineStatesPerWord,
    localparam int LaneBits = $clog2(LineStatesPerWord),
    localparam int WordBits = $clog2(Words)
) (
    input  logic                                      clk_i,
    input  logic                                      read_i,
    input  logic         [         WordBits-1:0]      read_word_i,
    output logic         [LineStatesPerWord-1:0][1:0] states_o,
    input  logic                                      clear_i,  // The whole word of the index.
    input  logic                                      write_i,
    input  state_index_t                              write_index_i,
    input  line_state_e                               state_i
);
  /*verilator inline_module*/
  logic [LineStatesPerWord-1:0][1:0] words[Words];

  always_ff @(posedge clk_i) begin
    if (read_i) states_o <= words[read_word_i];
    if (clear_i) words[write_index_i[LaneBits+:WordBits]] <= {LineStatesPerWord{LineCleared}};
    else if (write_i) words[write_index_i[LaneBits+:WordBits]][write_index_i[LaneBits-1:0]] <= state_i;
  end
endmodule
