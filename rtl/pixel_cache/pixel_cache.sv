// A write-back, set-associative LRU cache of a depth or colour target, which tolerates latency:
// accesses are looked up early, and wait in a queue while their lines are fetched.
// Each access starts when its client has room, and is then handed over with the pixels that it
// finds; the client's update follows UpdateCycles later. After a barrier it takes no access until
// the client has taken `flushed`. Each token has a command, pushed no later than the token is.
module pixel_cache
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
#(
    parameter int SizeBytes = 64,
    parameter int Ways = 1,
    parameter int UpdateCycles = 1,
    parameter int ReadDepth = 2,
    parameter int WriteDepth = 2
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    // The producer's side of a stream_queue.
    output logic                 access_room_o,
    input  logic                 access_claim_i,
    input  logic                 access_push_i,
    input  cache_access_t        access_i,
    input  logic                 command_push_i,
    input  cache_command_t       command_i,
    input  logic                 room_i,
    output logic                 start_o,
    output logic                 reading_o,  // In the cycle before stored_valid_o.
    output logic                 opens_draw_o,  // Likewise, for the first access of a draw.
    output logic                 stored_valid_o,
    output token_e               token_o,
    output logic           [3:0] pixels_o,
    output quad_elements_t       stored_o,
    input  quad_update_t         update_i,
    output logic                 flushed_valid_o,
    input  logic                 flushed_ready_i,
    output logic                 read_valid_o,
    input  logic                 read_ready_i,
    output read_request_t        read_o,
    input  logic                 data_valid_i,
    output logic                 data_ready_o,
    input  read_reply_t          data_i,
    output logic                 write_valid_o,
    input  logic                 write_ready_i,
    output write_request_t       write_o,
    input  logic                 written_valid_i,
    output logic                 written_ready_o,
    output cache_counts_t        counts_o
);
  /*verilator inline_module*/
  localparam int Lines = SizeBytes / LineBytes;

  logic access_valid, access_ready, job_room, job_push, job_valid, job_ready, fetch_room, fetch;
  logic write_room, write_claim, write_push, write_half;
  logic departure_room, departure_push, departure_valid, departs;
  tenant_t write_tenant;
  cache_command_t command, regions[CacheRegions];
  cache_access_t access;
  cache_job_t new_job, job;
  write_request_t write;
  departure_e new_departure, departure;

  // Lines are over, in the order in which they left, when memory has acknowledged them.
  assign written_ready_o = departure_valid &&
      (departure == DepartureEvicted || departure == DepartureFlushed);
  assign flushed_valid_o = departure_valid && departure == DepartureFence;
  assign departs = written_ready_o ? written_valid_i :
      flushed_valid_o ? flushed_ready_i : departure_valid;

  stream_queue #(
      .item_t(cache_access_t),
      .Depth (RopStageQuads)
  ) u_accesses (
      .clk_i,
      .rst_ni,
      .room_o (access_room_o),
      .claim_i(access_claim_i),
      .push_i (access_push_i),
      .item_i (access_i),
      .valid_o(access_valid),
      .ready_i(access_ready),
      .item_o (access)
  );

  /* verilator lint_off PINCONNECTEMPTY */  // There are no more commands than accesses.
  fifo #(
      .item_t(cache_command_t),
      .Depth (RopStageQuads)
  ) u_commands (
      .clk_i,
      .rst_ni,
      .room_o (),
      .push_i (command_push_i),
      .item_i (command_i),
      .valid_o(),
      .ready_i(access_valid && access_ready && access.quad.token != TokenData),
      .item_o (command)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  pixel_cache_lookup #(
      .Sets(Lines / Ways),
      .Ways(Ways)
  ) u_lookup (
      .clk_i,
      .rst_ni,
      .access_valid_i(access_valid),
      .access_ready_o(access_ready),
      .access_i(access),
      .command_i(command),
      .job_room_i(job_room),
      .job_push_o(job_push),
      .job_o(new_job),
      .fetch_room_i(fetch_room),
      .fetch_o(fetch),
      .eviction_over_i(departs && (departure == DepartureClean || departure == DepartureEvicted)),
      .flush_over_i(departs && (departure == DepartureFence || departure == DepartureDrained)),
      .regions_o(regions),
      .written_i(write_push),
      .written_tenant_i(write_tenant),
      .written_half_i(write_half)
  );

  fifo #(
      .item_t(read_request_t),
      .Depth (ReadDepth)
  ) u_reads (
      .clk_i,
      .rst_ni,
      .room_o (fetch_room),
      .push_i (fetch),
      .item_i ({new_job.tenant.line, new_job.source == LineHalf ? 6'(HalfLineFlag) : 6'b0}),
      .valid_o(read_valid_o),
      .ready_i(read_ready_i),
      .item_o (read_o)
  );

  fifo #(
      .item_t(cache_job_t),
      .Depth (RopWaitingQuads)
  ) u_jobs (
      .clk_i,
      .rst_ni,
      .room_o (job_room),
      .push_i (job_push),
      .item_i (new_job),
      .valid_o(job_valid),
      .ready_i(job_ready),
      .item_o (job)
  );

  pixel_cache_head #(
      .Lines(Lines),
      .UpdateCycles(UpdateCycles)
  ) u_head (
      .job_valid_i(job_valid),
      .job_ready_o(job_ready),
      .regions_i(regions),
      .job_i(job),
      .write_room_i(write_room),
      .write_claim_o(write_claim),
      .write_push_o(write_push),
      .write_tenant_o(write_tenant),
      .write_half_o(write_half),
      .write_o(write),
      .departure_room_i(departure_room),
      .departure_push_o(departure_push),
      .departure_o(new_departure),
      .*
  );

  stream_queue #(
      .item_t(write_request_t),
      .Depth (WriteDepth)
  ) u_writes (
      .clk_i,
      .rst_ni,
      .room_o (write_room),
      .claim_i(write_claim),
      .push_i (write_push),
      .item_i (write),
      .valid_o(write_valid_o),
      .ready_i(write_ready_i),
      .item_o (write_o)
  );

  fifo #(
      .item_t(departure_e),
      .Depth (RopEvictions)
  ) u_departures (
      .clk_i,
      .rst_ni,
      .room_o (departure_room),
      .push_i (departure_push),
      .item_i (new_departure),
      .valid_o(departure_valid),
      .ready_i(departs),
      .item_o (departure)
  );

  pixel_cache_counters u_counters (
      .job_valid_i(job_push),
      .job_i(new_job),
      .write_valid_i(write_push),
      .write_expands_i(write_tenant.expands),
      .write_half_i(write_half),
      .*
  );
endmodule
