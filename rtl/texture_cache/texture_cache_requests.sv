// Turns each pass into steps of the latency FIFO, one a cycle: for each miss a fill of each 64
// bytes, with its read request, and then the read of the banks. A decoded line has one request.
// pass_ready_o depends combinationally on the pass.
module texture_cache_requests
  import rastrum_pkg::*;
  import texture_cache_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           pass_valid_i,
    output logic           pass_ready_o,
    input  pass_t          pass_i,
    output logic           step_valid_o,
    input  logic           step_ready_i,
    output step_t          step_o,
    output logic           read_valid_o,
    input  logic           read_ready_i,
    output read_request_t  read_o,
    input  logic           line_filled_i,
    output logic           usage_valid_o,
    input  logic           usage_ready_i,
    output texture_usage_t usage_o,
    output counter_t       read_bytes_count_o,
    output counter_t       fifo_stall_cycles_count_o,
    output counter_t       miss_stall_cycles_count_o
);
  localparam int MissBits = $clog2(TextureCacheOutstandingMisses + 1);

  logic steps_room, reads_room, usage_room, misses_full, starts_miss, requests, reports, sends;
  logic [1:0] beat_q;
  logic [31:0] address;
  logic [MissBits-1:0] outstanding_q;
  logic [MaxSamplers-1:0][31:0] read_bytes_q;
  bank_mask_t requested_q, missing;
  step_t step;

  assign missing = pass_i.missing & ~requested_q;
  assign starts_miss = missing != 0 && beat_q == 0;
  assign misses_full = starts_miss && outstanding_q == MissBits'(TextureCacheOutstandingMisses);
  assign requests = starts_miss || missing != 0 && growth_shift(pass_i.origin.format) == 0;
  assign reports = pass_i.origin.token != TokenData;
  assign sends = pass_valid_i && steps_room && !misses_full && (reads_room || !requests)
      && (usage_room || !reports);
  assign pass_ready_o = sends && missing == 0;

  always_comb begin
    step = pass_i.read;
    address = '0;
    if (pass_valid_i && missing != 0) begin
      for (int bank = CacheBanks - 1; bank >= 0; bank--) begin
        if (missing[bank]) address = pass_i.lines[bank];
      end
      address |= 32'(beat_q) * LineBytes >> growth_shift(pass_i.origin.format);
      {step.fills, step.beat, step.source, step.ends_probe} = {1'b1, beat_q, address[5:3], 1'b0};
      step.banks = missing & -missing;
    end
  end

  always_ff @(posedge clk_i) begin
    if (pass_valid_i) begin
      if (!steps_room) fifo_stall_cycles_count_o <= fifo_stall_cycles_count_o + 1;
      else if (misses_full) miss_stall_cycles_count_o <= miss_stall_cycles_count_o + 1;
      if (pass_ready_o) begin
        requested_q <= '0;
        if (reports) read_bytes_q <= '0;
      end else if (sends) begin
        beat_q <= beat_q + 1 & 2'(LineBeats - 1);
        if (beat_q == 2'(LineBeats - 1)) requested_q <= requested_q | step.banks;
        if (requests) begin
          automatic logic [3:0] sampler = 4'(pass_i.origin.sampler);
          if (32'(pass_i.origin.sampler) < MaxSamplers) begin
            read_bytes_q[sampler] <= read_bytes_q[sampler] + LineBytes;
          end
          read_bytes_count_o <= read_bytes_count_o + counter_t'(LineBytes);
        end
      end
    end
    outstanding_q <= outstanding_q + MissBits'(sends && starts_miss) - MissBits'(line_filled_i);
    if (!rst_ni) begin
      {requested_q, beat_q, outstanding_q} <= '0;
      read_bytes_q <= '0;
      read_bytes_count_o <= '0;
      fifo_stall_cycles_count_o <= '0;
      miss_stall_cycles_count_o <= '0;
    end
  end

  fifo #(step_t, TextureCacheFifoDepth) u_steps (
      .clk_i, .rst_ni,
      .room_o(steps_room), .push_i(sends), .item_i(step),
      .valid_o(step_valid_o), .ready_i(step_ready_i), .item_o(step_o)
  );
  fifo #(read_request_t, TextureTexelReadDepth) u_reads (
      .clk_i, .rst_ni,
      .room_o(reads_room), .push_i(sends && requests), .item_i(address & -LineBytes),
      .valid_o(read_valid_o), .ready_i(read_ready_i), .item_o(read_o)
  );
  fifo #(texture_usage_t, TextureUsageDepth) u_usage (
      .clk_i, .rst_ni,
      .room_o(usage_room), .push_i(sends && reports), .item_i({pass_i.origin.token, read_bytes_q}),
      .valid_o(usage_valid_o), .ready_i(usage_ready_i), .item_o(usage_o)
  );

  FillsOnlyWhatWasAskedFor_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) !line_filled_i || outstanding_q != 0);
endmodule
