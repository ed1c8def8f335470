// Counts a pixel cache's jobs as they leave the look-up, and its writes as they are queued.
module pixel_cache_counters
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          job_valid_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  cache_job_t    job_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic          write_valid_i,
    input  logic          write_expands_i,
    input  logic          write_half_i,
    output cache_counts_t counts_o
);
  /*verilator inline_module*/
  always_ff @(posedge clk_i) begin
    if (job_valid_i && job_i.tenant.expands) begin
      if (job_i.tenant.whole) begin
        counts_o.expand_bytes <= counts_o.expand_bytes + moved_bytes(1'b0) +
            (job_i.source == LineHalf ? moved_bytes(1'b1) : '0);
      end
    end else if (job_valid_i) begin
      if (job_i.misses) counts_o.misses <= counts_o.misses + 1'b1;
      else if (job_i.quad.reads || job_i.quad.writes) counts_o.hits <= counts_o.hits + 1'b1;
      if (job_i.source == LineCleared) begin
        counts_o.cleared_fills <= counts_o.cleared_fills + 1'b1;
      end else if (job_i.tenant.whole) begin
        counts_o.read_bytes <= counts_o.read_bytes + moved_bytes(job_i.source == LineHalf);
      end
    end
    if (write_valid_i && !write_expands_i) begin
      counts_o.write_bytes <= counts_o.write_bytes + moved_bytes(write_half_i);
      counts_o.half_writes <= counts_o.half_writes + counter_t'(write_half_i);
    end
    if (!rst_ni) counts_o <= '0;
  end
endmodule
