// The tags of a set-associative cache. One look-up a cycle, answered from registers in the next.
// A miss takes its way at once, whatever is in flight. Empty ways fill from way 0.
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
  // How many ways of its set were used after this one. Only filled ways have an age.
  typedef logic [Ways-1:0][WayBits-1:0] ages_t;

  logic [TagBits-1:0] tags[Sets][Ways];
  ages_t ages[Sets];
  logic [WayBits:0] filled_ways[Sets];
  logic [Sets-1:0] set_used_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || invalidate_i) begin
      set_used_q <= '0;
    end else if (look_up_i) begin
      automatic logic [WayBits:0] filled = set_used_q[set_i] ? filled_ways[set_i] : '0;
      automatic logic full = filled == (WayBits + 1)'(Ways);
      automatic logic hit = 1'b0;
      automatic logic [WayBits-1:0] way = full ? '0 : WayBits'(filled);
      automatic ages_t age = ages[set_i];
      for (int i = 0; i < Ways; i++) begin
        if (i < filled && tags[set_i][i] == tag_i) {hit, way} = {1'b1, WayBits'(i)};
      end
      if (!hit && full) begin
        for (int i = 0; i < Ways; i++) if (age[i] == WayBits'(Ways - 1)) way = WayBits'(i);
      end
      if (!hit || Replacement == ReplacementLru) begin
        automatic logic [WayBits-1:0] passed = hit ? age[way] : WayBits'(Ways - 1);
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
