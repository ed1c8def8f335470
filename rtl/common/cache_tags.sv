// The tags of a set-associative cache. One look-up a cycle, answered from registers in the next.
// A miss takes its way at once, whatever is in flight. Empty ways fill from way 0. Sets share no
// state, so a cache split into banks by set behaves as a whole one.
module cache_tags
  import rastrum_pkg::*;
#(
    parameter int Sets = 1,
    parameter int Ways = 1,
    parameter int TagBits = 26,
    parameter replacement_e Replacement = ReplacementLru,
    localparam int SetBits = Sets > 1 ? $clog2(Sets) : 1,
    localparam int WayBits = Ways > 1 ? $clog2(Ways) : 1
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               invalidate_i,
    input  logic               look_up_i,
    input  logic [SetBits-1:0] set_i,
    input  logic [TagBits-1:0] tag_i,
    output logic               hit_o,
    output logic [WayBits-1:0] way_o,
    output logic               evicts_o,
    output logic [TagBits-1:0] evicted_tag_o
);
  localparam logic [15:0] RandomSeed = 16'hace1;

  // How many ways of its set were used after this one. Only filled ways have an age.
  typedef logic [Ways-1:0][WayBits-1:0] ages_t;
  // Bit n is the node between ways n - 1 and n, and is set if it points at the higher.
  typedef logic [2**WayBits-1:0] tree_t;

  logic [TagBits-1:0] tags[Sets][Ways];
  logic [WayBits:0] filled_ways[Sets];
  logic [Sets-1:0] set_used_q;
  // A policy keeps one of these three.
  ages_t ages[Sets];
  tree_t trees[Sets];
  logic [15:0] randoms[Sets];

  // A xorshift register of period 65,535.
  function automatic logic [15:0] next_random(logic [15:0] state);
    next_random = state ^ (state << 7);
    next_random ^= next_random >> 9;
    next_random ^= next_random << 8;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni || invalidate_i) begin
      set_used_q <= '0;
    end else if (look_up_i) begin
      automatic logic [WayBits:0] filled = set_used_q[set_i] ? filled_ways[set_i] : '0;
      automatic logic full = filled == (WayBits + 1)'(Ways);
      automatic logic hit = 1'b0;
      automatic logic [WayBits-1:0] way = full ? '0 : WayBits'(filled);
      for (int i = 0; i < Ways; i++) begin
        if (i < filled && tags[set_i][i] == tag_i) {hit, way} = {1'b1, WayBits'(i)};
      end

      if (Replacement == ReplacementTree) begin
        automatic tree_t tree = trees[set_i];
        for (int level = WayBits - 1; level >= 0; level--) begin
          automatic logic [WayBits-1:0] node = (way >> level | WayBits'(1)) << level;
          if (!hit && full) way[level] = int'(node) < Ways && tree[node];
          tree[node] = !way[level];
        end
        trees[set_i] <= tree;
      end else if (Replacement == ReplacementRandom) begin
        if (!hit && full) way = WayBits'(32'(randoms[set_i]) * Ways >> 16);
        if (!hit) randoms[set_i] <= full ? next_random(randoms[set_i]) : RandomSeed;
      end else if (!hit || Replacement == ReplacementLru) begin
        automatic ages_t age = ages[set_i];
        automatic logic [WayBits-1:0] passed = hit ? age[way] : WayBits'(Ways - 1);
        if (!hit && full) begin
          for (int i = 0; i < Ways; i++) if (age[i] == WayBits'(Ways - 1)) way = WayBits'(i);
        end
        for (int i = 0; i < Ways; i++) age[i] += WayBits'(age[i] < passed);
        age[way] = '0;
        ages[set_i] <= age;
      end

      hit_o <= hit;
      way_o <= way;
      evicts_o <= !hit && full;
      evicted_tag_o <= tags[set_i][way];
      if (!hit) begin
        tags[set_i][way] <= tag_i;
        filled_ways[set_i] <= filled + (WayBits + 1)'(!full);
        set_used_q[set_i] <= 1'b1;
      end
    end
  end
endmodule
