// Retires packets in order: it counts what each draw did, and runs each query packet on its value
// in memory, one at a time. The ready outputs and `unblocks_o` depend combinationally on the inputs.
module query_counters
  import rastrum_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           packets_valid_i,
    output logic           packets_ready_o,
    input  query_packet_t  packets_i,
    // The three tokens of a draw or a barrier.
    input  logic           tokens_valid_i,
    output logic           tokens_ready_o,
    input  logic [31:0]    samples_i,
    input  logic [31:0]    generated_i,
    input  logic [31:0]    written_i,
    output logic           query_read_valid_o,
    input  logic           query_read_ready_i,
    output read_request_t  query_read_o,
    input  logic           value_valid_i,
    input  logic [63:0]    value_i,
    output logic           query_write_valid_o,
    input  logic           query_write_ready_i,
    output write_request_t query_write_o,
    input  logic           value_written_i,
    // A packet that the decoder waits for retires.
    output logic           unblocks_o,
    output logic           condition_o,
    output logic [31:0]    loaded_count_o
);
  localparam int TimeBits = 64 - TimeFractionBits;

  logic [63:0] samples_q, generated_q, written_q, clock_q;
  logic [TimeBits-1:0] timer_start_ns_q;
  logic [25:0] period_q;
  logic requested_q;

  query_operation_e operation;
  logic is_query, reads, writes, steers;
  assign operation = packets_i.operation;
  assign is_query = packets_valid_i && packets_i.opcode == PacketOpcodeQuery;
  assign reads = operation > QueryOperationStartTimer;
  assign writes = reads && operation <= QueryOperationStoreTime;
  assign steers = operation >= QueryOperationDrawIfNonzero;
  assign tokens_ready_o = packets_valid_i && !is_query && tokens_valid_i;
  assign packets_ready_o = !is_query ? tokens_ready_o :
      !reads || (writes ? value_written_i : value_valid_i);
  assign unblocks_o = packets_ready_o &&
      (is_query ? steers : packets_i.opcode == PacketOpcodeBarrier);

  always_ff @(posedge clk_i) begin
    automatic logic [TimeBits-1:0] now_ns = clock_q[63:TimeFractionBits];
    clock_q <= clock_q + 64'(period_q);
    if (tokens_ready_o) begin
      /* verilator lint_off UNUSEDSIGNAL */  // The other fields are the decoder's.
      automatic draw_packet_t draw = packets_i[$bits(draw_packet_t)-1:0];
      /* verilator lint_on UNUSEDSIGNAL */
      if (draw.counts_samples) samples_q <= samples_q + 64'(samples_i);
      if (draw.counts_generated) generated_q <= generated_q + 64'(generated_i);
      if (draw.counts_written) written_q <= written_q + 64'(written_i);
    end
    if (is_query) begin
      if (query_read_ready_i) query_read_valid_o <= 1'b0;
      if (query_write_ready_i) query_write_valid_o <= 1'b0;
      if (reads && !requested_q) begin
        query_read_valid_o <= 1'b1;
        query_read_o <= {packets_i.operand, 6'b0};
      end
      requested_q <= !packets_ready_o;
      if (!reads || value_valid_i) begin
        automatic logic [63:0] value = value_i;
        automatic logic [TimeBits-1:0] elapsed_ns = now_ns - timer_start_ns_q;
        case (operation)
          QueryOperationSetPeriod: period_q <= packets_i.operand;
          QueryOperationStartTimer: timer_start_ns_q <= now_ns;
          QueryOperationAddSamples: begin
            value += samples_q;
            samples_q <= '0;
          end
          QueryOperationAddGenerated: begin
            value += generated_q;
            generated_q <= '0;
          end
          QueryOperationAddWritten: begin
            value += written_q;
            written_q <= '0;
          end
          QueryOperationAddElapsed: begin
            value += 64'(elapsed_ns);
            timer_start_ns_q <= now_ns;
          end
          QueryOperationStoreTime: value = 64'(now_ns);
          QueryOperationLoadTime: clock_q <= value << TimeFractionBits;
          QueryOperationDrawIfNonzero: condition_o <= value != 0;
          QueryOperationDrawIfZero: condition_o <= value == 0;
          QueryOperationLoadCount: loaded_count_o <= value[63:32];
          default: ;
        endcase
        if (writes) begin
          query_write_valid_o <= 1'b1;
          query_write_o <= '{data: 512'(value), byte_mask: 64'hff, address: query_read_o};
        end
      end
    end
    if (!rst_ni) begin
      samples_q <= '0;
      generated_q <= '0;
      written_q <= '0;
      clock_q <= '0;
      timer_start_ns_q <= '0;
      {period_q, loaded_count_o} <= '0;
      {condition_o, requested_q, query_read_valid_o, query_write_valid_o} <= '0;
    end else if (value_valid_i || value_written_i) begin
      RepliesOnlyToAQuery_A : assert (is_query && requested_q);
    end
  end
endmodule
