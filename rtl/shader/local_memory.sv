// The local words of every slot. Slots close and are freed in order, so each takes the next rows of
// a ring. A row is one word of all 64 threads, and each thread addresses its own column.
// Reads are registered, and give the old data of a word being written. room_o is combinational.
module local_memory
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  local_count_t wanted_words_i,
    output logic         room_o,
    input  logic         reserve_i,       // For the slot of input_place_i.
    input  logic         free_i,          // The slot of output_place_i.
    input  logic         load_i,
    input  logic         store_i,
    input  row_t         words_i,
    input  row_t         stored_i,
    output row_t         loaded_o,
    input  logic         input_write_i,
    input  slot_place_t  input_place_i,
    // Whole structs, so that the simulator makes no copy of their wide fields.
    /* verilator lint_off UNUSEDSIGNAL */
    input  beat_t        beat_i,
    input  quad_beat_t   input_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic         output_read_i,
    input  slot_place_t  output_place_i,
    output column_t      output_o
);
  /*verilator inline_module*/
  typedef logic [$clog2(ShaderLocalWords*WarpThreads)-1:0] address_t;

  logic [31:0] words[ShaderLocalWords*WarpThreads];
  local_word_t next_row_q, first_rows_q[ShaderWarps];
  local_count_t free_q, sizes_q[ShaderWarps];

  assign room_o = wanted_words_i <= free_q;

  always_ff @(posedge clk_i) begin
    if (reserve_i || free_i) begin
      automatic local_count_t taken = reserve_i ? wanted_words_i : '0;
      ReservesOnlyFreeRows_A : assert (taken <= free_q || !rst_ni);
      free_q <= free_q - taken + (free_i ? sizes_q[output_place_i.slot] : '0);
      next_row_q <= next_row_q + local_word_t'(taken);
    end
    if (reserve_i) begin
      first_rows_q[input_place_i.slot] <= next_row_q;
      sizes_q[input_place_i.slot] <= wanted_words_i;
    end
    if (!rst_ni) {free_q, next_row_q} <= {local_count_t'(ShaderLocalWords), local_word_t'(0)};
  end

  always_ff @(posedge clk_i) begin
    if (output_read_i) begin
      automatic local_word_t row = first_rows_q[output_place_i.slot] + output_place_i.first_word;
      for (int i = 0; i < 16; i++) begin
        output_o[i/4][i%4] <= words[{row+local_word_t'(i/4), output_place_i.quad, 2'(i)}];
      end
    end
    /* verilator lint_off BLKSEQ */  // No read follows a write, so the simulator needs no copy.
    if (load_i || store_i) begin
      automatic local_word_t first_row = first_rows_q[beat_i.slot];
      automatic logic [31:0] size = 32'(sizes_q[beat_i.slot]);
      for (int i = 0; i < Lanes; i++) begin
        automatic address_t at = {first_row + local_word_t'(words_i[i]), beat_i.quad[3:2], 4'(i)};
        if (load_i) loaded_o[i] <= words_i[i] < size ? words[at] : '0;
        else if (words_i[i] < size && beat_i.awake[i]) words[at] = stored_i[i];
      end
    end
    if (input_write_i) begin
      automatic local_word_t row = next_row_q + input_place_i.first_word;
      for (int i = 0; i < 16; i++) begin
        words[{row+local_word_t'(i/4), input_place_i.quad, 2'(i)}] = input_i.value[i/4][i%4];
      end
    end
    /* verilator lint_on BLKSEQ */
  end
endmodule
