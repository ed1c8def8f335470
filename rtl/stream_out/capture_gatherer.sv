// Holds a primitive's varyings, and gathers captured words into a line for each buffer. `write_i`
// sends the buffer's line as it was before this cycle's store, or else the buffer's progress.
// No output depends combinationally on an input.
module capture_gatherer
  import rastrum_pkg::*;
(
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      take_i,
    input  logic [               5:0] taken_varying_i,
    input  logic [2:0][3:0][    31:0] taken_i,
    input  logic [               1:0] buffer_i,
    input  logic [              31:2] address_i,
    input  logic                      store_i,
    input  logic [               5:0] varying_i,
    input  logic [               1:0] corner_i,
    input  logic [               1:0] first_component_i,
    input  logic [               2:0] words_i,
    input  logic                      write_i,
    input  logic                      is_progress_i,
    input  logic [              63:0] progress_i,
    output logic [CaptureBuffers-1:0] gathering_o,
    output logic [              25:0] lines_o          [CaptureBuffers],
    output logic                      room_o,
    output logic                      write_valid_o,
    input  logic                      write_ready_i,
    output write_request_t            write_o
);
  typedef logic [2:0][3:0][31:0] varying_t;

  varying_t varying;
  logic [LineWords-1:0][31:0] data_q[CaptureBuffers];
  logic [LineWords-1:0] masks_q[CaptureBuffers];
  logic merges_q, pushes_q;
  logic [1:0] buffer_q, corner_q, first_component_q;
  logic [2:0] words_q;
  logic [3:0] word_q;
  write_request_t request_q;

  sram #(varying_t, MaxVaryings) u_varyings (
      .clk_i,
      .write_i(take_i), .write_address_i(taken_varying_i), .write_data_i(taken_i),
      .read_i(store_i), .read_address_i(varying_i), .read_data_o(varying)
  );

  always_ff @(posedge clk_i) begin
    if (write_i && is_progress_i) begin
      request_q.data[1:0] <= progress_i;
      request_q.byte_mask <= 64'hff;
      request_q.address <= {address_i, 2'b00};
    end else if (write_i) begin
      request_q.data <= data_q[buffer_i];
      for (int i = 0; i < LineWords; i++) request_q.byte_mask[4*i+:4] <= {4{masks_q[buffer_i][i]}};
      request_q.address <= {lines_o[buffer_i], 6'd0};
      gathering_o[buffer_i] <= 1'b0;
    end
    // The last cycle's words join their line, even as it leaves.
    if (merges_q) begin
      for (int i = 0; i < 4; i++) begin
        automatic logic [31:0] word = varying[corner_q][2'(first_component_q+2'(i))];
        if (i < words_q) begin
          data_q[buffer_q][4'(word_q+4'(i))] <= word;
          if (write_i && buffer_i == buffer_q) request_q.data[4'(word_q+4'(i))] <= word;
        end
      end
    end
    if (store_i) begin
      automatic logic [LineWords-1:0] kept = masks_q[buffer_i];
      if (write_i || !gathering_o[buffer_i]) kept = '0;
      masks_q[buffer_i] <= kept | ~({LineWords{1'b1}} << words_i) << address_i[5:2];
      lines_o[buffer_i] <= address_i[31:6];
      gathering_o[buffer_i] <= 1'b1;
      {buffer_q, corner_q, first_component_q} <= {buffer_i, corner_i, first_component_i};
      {word_q, words_q} <= {address_i[5:2], words_i};
    end
    {merges_q, pushes_q} <= {store_i, write_i};
    if (!rst_ni) {gathering_o, merges_q, pushes_q} <= '0;
  end

  stream_queue #(write_request_t, StreamOutCaptureWriteDepth) u_writes (
      .clk_i, .rst_ni,
      .room_o, .claim_i(write_i), .push_i(pushes_q), .item_i(request_q),
      .valid_o(write_valid_o), .ready_i(write_ready_i), .item_o(write_o)
  );
endmodule
