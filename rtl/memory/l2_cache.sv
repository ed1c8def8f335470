// The shared L2 cache: LRU, write-through, and allocated by reads alone. Its front takes a read and
// an acknowledged write in each cycle. Its back follows read_port's queue of jobs. A slot that a
// queued job uses is busy, and the front then leaves its data alone. hit_o and must_wait_o depend
// combinationally on written_i and its line.
module l2_cache
  import rastrum_pkg::*;
  import axi_pkg::*;
  import l2_pkg::*;
(
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic                  invalidate_i,
    input  logic                  written_i,
    input  write_request_t        written_line_i,
    input  logic                  read_i,
    input  logic           [31:0] read_address_i,
    // In the cycle after a read.
    output logic                  hit_o,
    output logic                  must_wait_o,
    output l2_slot_t              slot_o,
    input  logic                  defer_i,  // The read becomes a job.
    output read_reply_t           front_line_o,  // A cycle later, if it does not.
    // The oldest job.
    input  l2_slot_t              job_slot_i,
    input  logic                  job_fills_i,
    input  logic                  job_ends_i,
    input  logic                  beat_valid_i,
    input  axi_beat_t             beat_i,
    input  axi_data_t             beat_data_i,
    output read_reply_t           back_line_o,  // A cycle after a job without a fill.
    output counter_t              hits_count_o,
    output counter_t              misses_count_o
);
  /*verilator inline_module*/
  typedef logic [$clog2(MemoryPortOutstandingBursts+1)-1:0] job_number_t;

  logic read_q, tag_hit, misses, write_hits;
  logic [31:0] address_q;
  l2_way_t way;
  l2_slot_t written_slot;

  /* verilator lint_off PINCONNECTEMPTY */
  cache_tags #(.Sets(L2Sets), .Ways(L2CacheWays), .TagBits($bits(l2_tag_t))) u_tags (
      .clk_i, .rst_ni, .invalidate_i,
      .look_up_i(read_i), .set_i(l2_set_of(read_address_i)), .tag_i(l2_tag_of(read_address_i)),
      .hit_o(tag_hit), .way_o(way), .evicts_o(), .evicted_tag_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */
  l2_snoop_tags u_snoop_tags (
      .clk_i, .rst_ni, .invalidate_i,
      .allocate_i(misses), .allocated_address_i(address_q), .allocated_way_i(way),
      .snoop_i(written_i), .snooped_address_i(written_line_i.address),
      .hit_o(write_hits), .slot_o(written_slot)
  );

  // These need no reset: they matter only on a hit, and the miss before it has set them.
  logic busy[2**$bits(l2_slot_t)];
  logic stale[2**$bits(l2_slot_t)];  // Written while busy, so the next read fills it again.
  job_number_t last_job[2**$bits(l2_slot_t)];
  job_number_t next_job_q, oldest_job_q;
  logic updates, spoils;
  assign updates = write_hits && !busy[written_slot];
  assign spoils = write_hits && busy[written_slot];
  assign slot_o = l2_slot_of(l2_set_of(address_q), way);
  assign hit_o = tag_hit && !stale[slot_o] && !(spoils && written_slot == slot_o);
  assign must_wait_o = busy[slot_o] || updates;
  assign misses = read_q && !hit_o;

  always_ff @(posedge clk_i) begin
    if (job_ends_i) begin
      if (last_job[job_slot_i] == oldest_job_q) busy[job_slot_i] <= 1'b0;
      oldest_job_q <= oldest_job_q + 1'b1;
    end
    if (spoils) stale[written_slot] <= 1'b1;
    if (defer_i) begin
      busy[slot_o] <= 1'b1;
      stale[slot_o] <= 1'b0;
      last_job[slot_o] <= next_job_q;
      next_job_q <= next_job_q + 1'b1;
    end
    if (read_i) begin
      NoReadWhileInvalidating_A : assert (!rst_ni || !invalidate_i);
      address_q <= read_address_i;
    end
    read_q <= read_i;
    if (!rst_ni) {read_q, next_job_q, oldest_job_q} <= '0;
  end

  l2_data u_data (
      .clk_i,
      .front_slot_i(updates ? written_slot : slot_o),
      .front_read_i(read_q && !defer_i), .front_line_o,
      .update_i(updates), .update_line_i(written_line_i),
      .back_slot_i(job_slot_i), .back_read_i(job_ends_i && !job_fills_i), .back_line_o,
      .fill_i(beat_valid_i), .fill_beat_i(beat_i), .fill_data_i(beat_data_i)
  );

  event_counter u_hits (.clk_i, .rst_ni, .amount_i(read_q && hit_o), .count_o(hits_count_o));
  event_counter u_misses (.clk_i, .rst_ni, .amount_i(misses), .count_o(misses_count_o));
endmodule
