// Looks up the lines of each probe, in passes of one line for each bank, one pass a cycle.
// probe_ready_o depends combinationally on probe_i and probe_valid_i.
module texture_cache_tags
  import rastrum_pkg::*;
  import float_pkg::leading_zeros;
  import texture_cache_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         probe_valid_i,
    output logic         probe_ready_o,
    input  probe_lines_t probe_i,
    output logic         pass_valid_o,
    input  logic         pass_ready_i,
    output pass_t        pass_o,
    output counter_t     hits_count_o,
    output counter_t     misses_count_o,
    output counter_t     conflicts_count_o
);
  localparam int SetBits = BankSets > 1 ? $clog2(BankSets) : 1;
  localparam int WayBits = TextureCacheWays > 1 ? $clog2(TextureCacheWays) : 1;
  localparam int TexelBits = $clog2(ProbeTexels);
  // The same bytes decode differently in each format, so the tag of a decoded line names it.
  localparam int KindBits = $bits(format_e) + $bits(number_e);
  localparam int TagShift = HoldsDecoded ? 3 : CacheLineShift;
  localparam int TagBits = 32 - TagShift + (HoldsDecoded ? KindBits : 0);

  logic room, starts, ends_probe_q;
  logic [1:0] valid_q;
  logic [KindBits-1:0] kind;
  origin_t origin_q;
  texel_mask_t done_q, served, served_q;
  bank_mask_t banks, banks_q, hits;
  logic [CacheBanks-1:0][TexelBits-1:0] picked;
  logic [CacheBanks-1:0][SetBits-1:0] sets_q;
  logic [CacheBanks-1:0][WayBits-1:0] ways;
  logic [CacheBanks-1:0][31:0] lines_q;
  pass_t pass_q;

  assign starts = probe_valid_i && room;
  assign kind = HoldsDecoded && surface_pkg::is_compressed(probe_i.origin.format)
      ? {probe_i.origin.format, probe_i.number} : '0;

  // Each bank picks its first waiting texel, and serves all that share that texel's line.
  always_comb begin
    automatic texel_mask_t waiting = '0, same = '0, left = '0;
    automatic logic [31:0] line = '0;
    {banks, picked, served} = '0;
    if (starts) begin
      for (int bank = 0; bank < CacheBanks; bank++) begin
        waiting = probe_i.in_bank[bank] & ~done_q;
        if (waiting != 0) begin
          banks[bank] = 1'b1;
          picked[bank] = ~TexelBits'(leading_zeros(32'(texel_mask_t'(waiting & -waiting))));
          line = probe_i.lines[picked[bank]];
          same = '0;
          for (int texel = 0; texel < ProbeTexels; texel++) begin
            same |= texel_mask_t'(probe_i.lines[texel] == line) << texel;
          end
          served |= waiting & same;
          left |= waiting & ~same;
        end
      end
    end
    probe_ready_o = starts && left == 0;
  end

  for (genvar bank = 0; bank < CacheBanks; bank++) begin : g_bank
    /* verilator lint_off PINCONNECTEMPTY */
    cache_tags #(BankSets, TextureCacheWays, TagBits, TextureCacheReplacement) u_tags (
        .clk_i, .rst_ni,
        .invalidate_i(starts && probe_i.origin.token == TokenBarrier), .look_up_i(banks[bank]),
        .set_i(SetBits'(probe_i.sets[picked[bank]])),
        .tag_i(TagBits'({kind, probe_i.lines[picked[bank]]} >> TagShift)),
        .hit_o(hits[bank]), .way_o(ways[bank]), .evicts_o(), .evicted_tag_o()
    );
    /* verilator lint_on PINCONNECTEMPTY */
  end

  always_ff @(posedge clk_i) begin
    if (valid_q[0]) begin
      pass_q.origin <= origin_q;
      pass_q.lines <= lines_q;
      pass_q.missing <= banks_q & ~hits;
      pass_q.read <= '{ends_probe: ends_probe_q, banks: banks_q, served: served_q, default: '0};
      for (int bank = 0; bank < CacheBanks; bank++) begin
        pass_q.read.slots[bank] <=
            SlotBits'(32'(sets_q[bank]) * TextureCacheWays + 32'(ways[bank]));
      end
      hits_count_o   <= hits_count_o + counter_t'($countones(banks_q & hits));
      misses_count_o <= misses_count_o + counter_t'($countones(banks_q & ~hits));
    end
    if (starts) begin
      {ends_probe_q, banks_q, served_q} <= {probe_ready_o, banks, served};
      origin_q <= probe_i.origin;
      for (int bank = 0; bank < CacheBanks; bank++) begin
        sets_q[bank]  <= SetBits'(probe_i.sets[picked[bank]]);
        lines_q[bank] <= probe_i.lines[picked[bank]];
      end
      if (done_q != 0) conflicts_count_o <= conflicts_count_o + counter_t'($countones(banks));
      done_q <= probe_ready_o ? '0 : done_q | served;
    end
    valid_q <= {valid_q[0], starts};
    if (!rst_ni) begin
      {valid_q, done_q} <= '0;
      hits_count_o <= '0;
      misses_count_o <= '0;
      conflicts_count_o <= '0;
    end
  end

  stream_queue #(pass_t, TexturePassDepth) u_passes (
      .clk_i, .rst_ni,
      .room_o(room), .claim_i(starts), .push_i(valid_q[1]), .item_i(pass_q),
      .valid_o(pass_valid_o), .ready_i(pass_ready_i), .item_o(pass_o)
  );
endmodule
