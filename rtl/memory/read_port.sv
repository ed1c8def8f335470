// Shares the L2 cache and the AXI read channels among the readers, one request a cycle. A request
// is granted only when its reply has a place, so a slow reader never blocks the others. A hit is
// answered at once, unless its reader has a job waiting or the cache cannot give the line yet.
// Every other read becomes a job, and jobs end in order: a miss with its burst, a hit in a cycle.
// request_ready_o depends combinationally on request_valid_i.
module read_port
  import rastrum_pkg::*;
  import axi_pkg::*;
  import l2_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           request_valid_i[Readers],
    output logic           request_ready_o[Readers],
    input  read_request_t  request_i      [Readers],
    output logic           reply_valid_o  [Readers],
    input  logic           reply_ready_i  [Readers],
    output read_reply_t    reply_o        [Readers],
    output logic           ar_valid_o,
    input  logic           ar_ready_i,
    output axi_address_t   ar_o,
    input  logic           r_valid_i,
    output logic           r_ready_o,
    input  axi_data_t      r_data_i,
    input  logic           r_last_i,
    input  logic           invalidate_i,
    /* verilator lint_off UNUSEDSIGNAL */  // These are for the L2 cache, which may be left out.
    input  logic           written_i,
    input  write_request_t written_line_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output counter_t       l2_hits_count_o,
    output counter_t       l2_misses_count_o
);
  localparam int Jobs = MemoryPortOutstandingBursts;
  typedef logic [$clog2(Readers)-1:0] reader_t;
  typedef logic [$clog2(Jobs+1)-1:0] job_count_t;
  typedef struct packed {
    l2_slot_t slot;
    reader_t  reader;
    logic     fills;
  } job_t;

  // The grant, and the look-up that follows it.
  logic [Readers-1:0] asking, granted;
  logic grants, granted_q, hit, must_wait, misses, defers;
  reader_t winner, reader_q;
  logic [31:0] address_q;
  l2_slot_t slot;
  job_count_t jobs_q;
  job_count_t [Readers-1:0] reader_jobs_q;
  assign misses = granted_q && !hit;
  assign defers = granted_q && (!hit || must_wait || reader_jobs_q[reader_q] != 0);
  assign grants = jobs_q + job_count_t'(defers) != job_count_t'(Jobs) && !invalidate_i;

  round_robin_arbiter #(Readers) u_arbiter (
      .clk_i, .rst_ni, .request_i(grants ? asking : '0), .grant_o(granted), .index_o(winner)
  );

  // A miss goes straight to the bus if it can, so the look-up adds nothing to its latency.
  logic address_waits, job_valid, job_ends, takes_beat;
  logic [31:0] waiting_address;
  job_t new_job, job;
  assign ar_valid_o = address_waits || misses;
  assign ar_o = line_burst(address_waits ? waiting_address : address_q);
  assign new_job = '{slot: slot, reader: reader_q, fills: misses};
  assign r_ready_o = job_valid && job.fills;
  assign takes_beat = r_valid_i && r_ready_o;
  assign job_ends = job_valid && (!job.fills || (r_valid_i && r_last_i));

  /* verilator lint_off PINCONNECTEMPTY */  // jobs_q keeps both from overflowing.
  fifo #(logic [31:0], Jobs) u_addresses (
      .clk_i, .rst_ni,
      .room_o(), .push_i(misses && (address_waits || !ar_ready_i)), .item_i(address_q),
      .valid_o(address_waits), .ready_i(ar_ready_i), .item_o(waiting_address)
  );
  fifo #(job_t, Jobs) u_jobs (
      .clk_i, .rst_ni,
      .room_o(), .push_i(defers), .item_i(new_job),
      .valid_o(job_valid), .ready_i(job_ends), .item_o(job)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // A line reaches its reader's queue from the bus, or from one of the cache's two ports.
  axi_beat_t beat_q;
  logic [LineBeats-1:0][DataBits-1:0] bus_line_q;
  read_reply_t front_line, back_line, job_line;
  logic [Readers-1:0] answered_q, job_ended_q;
  logic job_filled_q;
  assign job_line = job_filled_q || !HasL2 ? bus_line_q : back_line;

  always_ff @(posedge clk_i) begin
    answered_q  <= Readers'(granted_q && !defers) << reader_q;
    job_ended_q <= Readers'(job_ends) << job.reader;
    if (defers || job_ends) begin
      jobs_q <= jobs_q + job_count_t'(defers) - job_count_t'(job_ends);
      job_filled_q <= job.fills;
      if (!(defers && job_ends && reader_q == job.reader)) begin
        if (defers) reader_jobs_q[reader_q] <= reader_jobs_q[reader_q] + 1'b1;
        if (job_ends) reader_jobs_q[job.reader] <= reader_jobs_q[job.reader] - 1'b1;
      end
    end
    if (takes_beat) begin
      bus_line_q[beat_q] <= r_data_i;
      beat_q <= r_last_i ? '0 : beat_q + 1'b1;
    end
    granted_q <= granted != 0;
    if (granted != 0) {reader_q, address_q} <= {winner, request_i[winner].address};
    if (!rst_ni) begin
      {granted_q, answered_q, job_ended_q, jobs_q, beat_q} <= '0;
      reader_jobs_q <= '0;
    end
  end

  if (HasL2) begin : g_l2
    l2_cache u_cache (
        .read_i(granted != 0), .read_address_i(request_i[winner].address),
        .hit_o(hit), .must_wait_o(must_wait), .slot_o(slot), .defer_i(defers),
        .job_slot_i(job.slot), .job_fills_i(job.fills), .job_ends_i(job_ends),
        .beat_valid_i(takes_beat), .beat_i(beat_q), .beat_data_i(r_data_i),
        .front_line_o(front_line), .back_line_o(back_line),
        .hits_count_o(l2_hits_count_o), .misses_count_o(l2_misses_count_o),
        .*
    );
  end else begin : g_no_l2
    l2_slot_t unused_slot;
    assign unused_slot = job.slot;
    assign {hit, must_wait, slot, front_line, back_line, l2_hits_count_o, l2_misses_count_o} = 0;
  end

  for (genvar i = 0; i < Readers; i++) begin : g_reader
    logic room;
    assign asking[i] = request_valid_i[i] && room;
    assign request_ready_o[i] = granted[i];
    stream_queue #(read_reply_t, ReaderDepths[i]) u_replies (
        .clk_i, .rst_ni,
        .room_o(room), .claim_i(granted[i]),
        .push_i(answered_q[i] || job_ended_q[i]), .item_i(answered_q[i] ? front_line : job_line),
        .valid_o(reply_valid_o[i]), .ready_i(reply_ready_i[i]), .item_o(reply_o[i])
    );
  end
endmodule
