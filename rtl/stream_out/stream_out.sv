// Appends whole primitives to buffers, while they fit. It takes a beat a cycle, and then stores a
// capture a cycle, or as much of it as lies in one line. A draw's first beat waits for the buffers'
// progress, and its token until the lines and the new progress are in memory.
// Only the inputs' ready signals depend combinationally on any input.
module stream_out
  import rastrum_pkg::*;
(
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              state_valid_i,
    output logic              state_ready_o,
    input  stream_out_state_t state_i,
    input  logic              captures_valid_i,
    output logic              captures_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */
    input  primitive_beat_t   captures_i,               // Edges and stipple are not stored.
    input  read_reply_t       progress_data_i,          // Two words count.
    input  write_reply_t      capture_written_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic              retirements_valid_o,
    input  logic              retirements_ready_i,
    output retirement_t       retirements_o,
    output logic              progress_read_valid_o,
    input  logic              progress_read_ready_i,
    output read_request_t     progress_read_o,
    input  logic              progress_data_valid_i,
    output logic              progress_data_ready_o,
    output logic              capture_write_valid_o,
    input  logic              capture_write_ready_i,
    output write_request_t    capture_write_o,
    input  logic              capture_written_valid_i,
    output logic              capture_written_ready_o,
    output counter_t          primitives_count_o,
    output counter_t          overflows_count_o
);
  // Ask, Hear, Flush and Report spend a step on each buffer.
  typedef enum logic [2:0] {Take, Ask, Hear, Store, Flush, Report} phase_e;

  phase_e phase_q;
  logic [31:0] bytes_q[CaptureBuffers], vertices_q[CaptureBuffers], primitives_q, address;
  logic [$clog2(CaptureWritesInFlight+1)-1:0] unanswered_q;
  logic [$clog2(MaxCaptures)-1:0] capture_q;
  logic [5:0] taken_q;
  logic [2:0] words_left, words;
  logic [1:0] buffer, buffer_q, corner_q, corners_left_q, first_component, words_stored_q;
  logic has_begun_q, is_token, offered, takes, closed, steps, in_use, asks, writes;
  logic read_room, write_room, retirement_room;
  logic [CaptureBuffers-1:0] gathering;
  logic [25:0] gathered_lines[CaptureBuffers];
  capture_t capture;

  assign offered = phase_q == Take && captures_valid_i && state_valid_i;
  assign is_token = captures_i.token != TokenData;
  assign takes = offered && !is_token && has_begun_q;
  assign closed = offered && is_token && !has_begun_q;
  assign state_ready_o = closed && unanswered_q == 0 && retirement_room;
  assign captures_ready_o = takes || state_ready_o;

  always_comb begin
    {capture, address, words_left, words, first_component, buffer} = '0;
    {steps, in_use, asks, writes, progress_data_ready_o} = '0;
    capture_written_ready_o = closed && unanswered_q != 0;
    if (phase_q != Take) begin
      capture = state_i.captures[capture_q];
      buffer  = phase_q == Store ? capture.buffer : buffer_q;
      in_use  = state_i.buffers[buffer].stride_words != 0;
      address = state_i.buffers[buffer].progress_address;
      steps   = 1'b1;
      case (phase_q)
        Ask: {asks, steps} = {in_use && read_room, !in_use || read_room};
        Hear: {progress_data_ready_o, steps} = {in_use, !in_use || progress_data_valid_i};
        Store: begin
          address = state_i.buffers[buffer].address + bytes_q[buffer] +
              (32'(capture.offset_words) + 32'(words_stored_q) << 2);
          first_component = capture.first_component + words_stored_q;
          words_left = 3'(capture.last_component) + 1'b1 - 3'(first_component);
          words = 5'(address[5:2]) + 5'(words_left) > 5'(LineWords) ? -address[4:2] : words_left;
          writes = gathering[buffer] && gathered_lines[buffer] != address[31:6];
        end
        Flush: writes = gathering[buffer];
        default: writes = in_use;
      endcase
      if (writes) begin
        capture_written_ready_o = write_room && 32'(unanswered_q) == CaptureWritesInFlight;
        steps  = write_room && (!capture_written_ready_o || capture_written_valid_i);
        writes = steps;
      end
    end
  end

  function automatic logic fits();
    fits = 1'b1;
    for (int i = 0; i < CaptureBuffers; i++) begin
      logic [32:0] size_bytes = 33'(state_i.buffers[i].stride_words) * 33'(state_i.shape) << 2;
      logic [32:0] end_bytes = 33'(bytes_q[i]) + size_bytes;
      if (size_bytes != 0 && end_bytes > 33'(state_i.buffers[i].size_bytes)) fits = 1'b0;
    end
  endfunction

  function automatic logic [1:0] after(logic [1:0] corner);
    return corner == 2 ? '0 : corner + 1'b1;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      phase_q <= Take;
      {has_begun_q, unanswered_q, buffer_q, taken_q, capture_q, words_stored_q, primitives_q} <= '0;
      {primitives_count_o, overflows_count_o} <= '0;
    end else if (offered || steps) begin
      if (writes != (capture_written_ready_o && capture_written_valid_i)) begin
        unanswered_q <= writes ? unanswered_q + 1'b1 : unanswered_q - 1'b1;
      end
      if (takes && taken_q + 1'b1 != state_i.varying_count) begin
        taken_q <= taken_q + 1'b1;
      end else if (takes) begin
        automatic logic is_written = fits();
        SomethingIsCaptured_A : assert (state_i.capture_count != 0);
        taken_q <= '0;
        corners_left_q <= state_i.shape;
        // Drawn again as a list, a triangle must keep its winding and its provoking vertex.
        if (state_i.shape != ShapeTriangle) corner_q <= '0;
        else if (state_i.provoking_first) corner_q <= captures_i.provoking;
        else corner_q <= after(captures_i.provoking);
        if (is_written) phase_q <= Store;
        primitives_q <= primitives_q + 32'(is_written);
        primitives_count_o <= primitives_count_o + counter_t'(is_written);
        overflows_count_o <= overflows_count_o + counter_t'(1'(!is_written));
      end else if (offered) begin
        if (!is_token) phase_q <= Ask;
        else if (has_begun_q) phase_q <= Flush;
        has_begun_q <= !is_token;
        if (state_ready_o) primitives_q <= '0;
      end else if (phase_q != Store) begin
        if (phase_q == Hear) {vertices_q[buffer], bytes_q[buffer]} <= progress_data_i.data[1:0];
        buffer_q <= buffer_q + 1'b1;
        if (&buffer_q) phase_q <= phase_q == Ask ? Hear : phase_q == Flush ? Report : Take;
      end else if (words != words_left) begin
        words_stored_q <= words[1:0];
      end else begin
        words_stored_q <= '0;
        capture_q <= capture_q + 1'b1;
        if (8'(capture_q) + 1'b1 == state_i.capture_count) begin
          for (int i = 0; i < CaptureBuffers; i++) begin
            bytes_q[i] <= bytes_q[i] + 32'({state_i.buffers[i].stride_words, 2'b00});
            vertices_q[i] <= vertices_q[i] + 1'b1;
          end
          capture_q <= '0;
          corner_q <= after(corner_q);
          corners_left_q <= corners_left_q - 1'b1;
          if (corners_left_q == 1) phase_q <= Take;
        end
      end
    end
  end

  capture_gatherer u_gatherer (
      .clk_i,
      .rst_ni,
      .take_i(takes),
      .taken_varying_i(taken_q),
      .taken_i(captures_i.value),
      .buffer_i(buffer),
      .address_i(address[31:2]),
      .store_i(steps && phase_q == Store),
      .varying_i(capture.varying),
      .corner_i(corner_q),
      .first_component_i(first_component),
      .words_i(words),
      .write_i(writes),
      .is_progress_i(phase_q == Report),
      .progress_i({vertices_q[buffer_q], bytes_q[buffer_q]}),
      .gathering_o(gathering),
      .lines_o(gathered_lines),
      .room_o(write_room),
      .write_valid_o(capture_write_valid_o),
      .write_ready_i(capture_write_ready_i),
      .write_o(capture_write_o)
  );

  fifo #(read_request_t, StreamOutProgressReadDepth) u_reads (
      .clk_i, .rst_ni,
      .room_o(read_room), .push_i(asks), .item_i(address),
      .valid_o(progress_read_valid_o), .ready_i(progress_read_ready_i), .item_o(progress_read_o)
  );

  fifo #(retirement_t, StreamOutRetirementsDepth) u_retirements (
      .clk_i, .rst_ni,
      .room_o(retirement_room), .push_i(state_ready_o), .item_i({captures_i.token, primitives_q}),
      .valid_o(retirements_valid_o), .ready_i(retirements_ready_i), .item_o(retirements_o)
  );
endmodule
