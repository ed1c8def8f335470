// The regions of a pixel cache and the states of their lines. It runs each token's command once
// the cache has been flushed: a clear marks a word of states a cycle, and an expansion makes a job
// of each line that is not plain, and then flushes again.
// tracked_o and region_o depend combinationally on the probe; state_o follows it by a cycle.
module pixel_cache_regions
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    output cache_command_t regions_o[CacheRegions],
    input  logic           start_i,  // A token that flushes enters the look-up.
    input  cache_command_t command_i,
    input  logic           flush_over_i,
    output logic           busy_o,
    input  logic           probe_i,
    input  line_number_t   probe_line_i,
    output logic           tracked_o,
    output region_t        region_o,
    output line_state_e    state_o,
    output logic           job_valid_o,
    input  logic           job_ready_i,
    output cache_job_t     job_o,
    input  logic           written_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  tenant_t        written_tenant_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic           written_half_i
);
  /*verilator inline_module*/
  localparam int LaneBits = $clog2(LineStatesPerWord);

  typedef enum logic [2:0] {
    Idle,
    Flushing,
    Clearing,
    Reading,
    Loading,
    Picking,
    Closing
  } phase_e;

  phase_e phase_q;
  cache_command_t command_q;
  logic [CacheRegions-1:0] live_q;
  logic [LineStatesPerWord-1:0][1:0] states;
  logic [LineStatesPerWord-1:0] unexpanded_q;
  logic [LaneBits-1:0] lane, probed_lane_q;
  state_index_t read_index, write_index;
  // The word of states that the command is at: its first state and line, and the lines from there.
  state_index_t index_q;
  line_number_t line_q;
  logic [19:0] lines_q;

  function automatic state_index_t index_of(region_t region, line_number_t line);
    return {regions_o[region].first_state_word, LaneBits'(0)} +
        state_index_t'(line - regions_o[region].address[31:6]);
  endfunction

  always_comb begin
    {tracked_o, region_o} = '0;
    read_index = index_q;
    if (probe_i && live_q != 0) begin
      for (int i = 0; i < CacheRegions; i++) begin
        if (live_q[i] && probe_line_i - regions_o[i].address[31:6] < 26'(regions_o[i].lines)) begin
          {tracked_o, region_o} = {1'b1, region_t'(i)};
        end
      end
      read_index = index_of(region_o, probe_line_i);
    end
  end

  always_comb begin
    write_index = index_q;
    if (written_i) begin
      write_index = index_of(written_tenant_i.region, written_tenant_i.line);
    end
  end

  line_state_pool u_pool (
      .clk_i,
      .read_i(tracked_o || phase_q == Reading),
      .read_word_i(read_index[$bits(read_index)-1:LaneBits]),
      .states_o(states),
      .clear_i(phase_q == Clearing),
      .write_i(written_i && written_tenant_i.tracked),
      .write_index_i(write_index),
      .state_i(written_half_i ? LineHalf : LinePlain)
  );

  assign state_o = line_state_e'(states[probed_lane_q]);
  assign busy_o = phase_q != Idle;

  // Each line passes through slot 0, where it displaces the one before.
  always_comb begin
    {job_valid_o, job_o, lane} = '0;
    if (phase_q == Picking && unexpanded_q != 0) begin
      for (int i = LineStatesPerWord - 1; i >= 0; i--) if (unexpanded_q[i]) lane = LaneBits'(i);
      {job_valid_o, job_o.misses, job_o.evicts, job_o.tenant.expands, job_o.tenant.whole} = '1;
      job_o.source = line_state_e'(states[lane]);
      job_o.tenant.region = command_q.region;
      job_o.tenant.line = line_q + 26'(lane);
    end else if (phase_q == Closing) begin
      {job_valid_o, job_o.flushes, job_o.tenant.expands} = '1;
    end
  end

  task automatic next_word(phase_e more, phase_e done);
    index_q <= index_q + state_index_t'(LineStatesPerWord);
    line_q  <= line_q + 26'(LineStatesPerWord);
    lines_q <= lines_q - 20'(LineStatesPerWord);
    phase_q <= lines_q > 20'(LineStatesPerWord) ? more : done;
  endtask

  always_ff @(posedge clk_i) begin
    if (tracked_o) probed_lane_q <= read_index[LaneBits-1:0];
    if (!rst_ni) begin
      phase_q <= Idle;
      live_q  <= '0;
    end else begin
      case (phase_q)
        Idle:
        if (start_i) begin
          command_q <= command_i;
          phase_q   <= Flushing;
        end
        Flushing:
        if (flush_over_i) begin
          phase_q <= Idle;
          command_q.op <= CacheOpNone;
          if (command_q.op == CacheOpClear) begin
            RegionsFitThePool_A :
            assert (command_q.lines != 0 && 32'(command_q.lines) +
                    32'(command_q.first_state_word) * LineStatesPerWord <= LineStates);
            regions_o[command_q.region] <= command_q;
            live_q[command_q.region] <= 1'b1;
            index_q <= {command_q.first_state_word, LaneBits'(0)};
            lines_q <= command_q.lines;
            phase_q <= Clearing;
          end else if (command_q.op == CacheOpExpand && live_q[command_q.region]) begin
            live_q[command_q.region] <= 1'b0;
            index_q <= {regions_o[command_q.region].first_state_word, LaneBits'(0)};
            line_q <= regions_o[command_q.region].address[31:6];
            lines_q <= regions_o[command_q.region].lines;
            phase_q <= Reading;
          end
        end
        Clearing: next_word(Clearing, Idle);
        Reading:  phase_q <= Loading;
        Loading: begin
          automatic logic [LineStatesPerWord-1:0] unexpanded = '0;
          for (int i = 0; i < LineStatesPerWord; i++) begin
            unexpanded[i] = 20'(i) < lines_q && states[i] != LinePlain;
          end
          unexpanded_q <= unexpanded;
          phase_q <= Picking;
        end
        Picking:
        if (unexpanded_q == 0) next_word(Reading, Closing);
        else if (job_ready_i) unexpanded_q[lane] <= 1'b0;
        default: if (job_ready_i) phase_q <= Flushing;
      endcase
    end
  end
endmodule
