// Conservative bounds on the depths of one target, learnt from the samples on their way to the
// test. Depths are compared as 24-bit keys that grow away from the viewer. A sample's block is read
// when it is `nearing`, judged in the next cycle, and culled_o follows one cycle later.
module hierarchical_z
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import depth_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               opens_i,
    input  target_t            target_i,
    /* verilator lint_off UNUSEDSIGNAL */  // Only the place of a sample, and the kind of its tests.
    input  depth_rule_t  [1:0] rules_i,  // From the cycle after opens_i.
    input  quad_sample_t       nearing_i,
    input  quad_sample_t       coded_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic               forget_i,
    input  logic               nearing_valid_i,
    input  logic               coded_valid_i,
    input  quad_words_t        codes_i,
    output logic               culled_o,
    output counter_t           culled_count_o
);
  /*verilator inline_module*/
  localparam int IndexBits = BoundsColumnBits + BoundsRowBits;
  localparam int TagBits = 3 + 2 * 10 - IndexBits;
  // Valid bits are in words of a second memory, so that only a bit for each word needs a reset.
  localparam int Words = 2 ** (IndexBits - 6);

  typedef logic [23:0] key_t;
  typedef logic [IndexBits-1:0] index_t;

  // 8×8 pixels. None is beyond `bound`, and none in `mask` is beyond `masked_bound`.
  typedef struct packed {
    logic [TagBits-1:0] tag;
    key_t masked_bound;
    key_t bound;
    logic [63:0] mask;
  } block_t;

  target_t owner_q;
  logic reversed_q, culls_q, learns_q, reads, judges_q, opened_q, leaves;
  logic [Words-1:0] live_words_q;
  // The newest block is held here until another takes its place, and the one before it is kept for
  // a read that crosses its write.
  logic held_q, kept_q;
  index_t index, index_q, held_index_q, kept_index_q;
  block_t read_block, held_block_q, kept_block_q;
  logic [63:0] read_valids, held_valids_q, kept_valids_q;

  // Each bit of the plane halves the table, so the planes of a small target do not collide.
  assign index = {
    nearing_i.y[3+:BoundsRowBits] ^ {nearing_i.place.plane[1], (BoundsRowBits - 1)'(0)},
    nearing_i.x[3+:BoundsColumnBits] ^
        {nearing_i.place.plane[0], nearing_i.place.plane[2], (BoundsColumnBits - 2)'(0)}
  };
  assign reads = nearing_valid_i && culls_q && nearing_i.pixels != 0 &&
      nearing_i.place.plane < 16'(MaxSamples);
  assign leaves = judges_q && held_q && index_q != held_index_q;

  sram #(
      .word_t(block_t),
      .Words (2 ** IndexBits)
  ) u_blocks (
      .clk_i,
      .write_i(leaves),
      .write_address_i(held_index_q),
      .write_data_i(held_block_q),
      .read_i(reads),
      .read_address_i(index),
      .read_data_o(read_block)
  );

  sram #(
      .word_t(logic [63:0]),
      .Words (Words)
  ) u_valids (
      .clk_i,
      .write_i(leaves),
      .write_address_i(held_index_q[IndexBits-1:6]),
      .write_data_i(held_valids_q),
      .read_i(reads),
      .read_address_i(index[IndexBits-1:6]),
      .read_data_o(read_valids)
  );

  task automatic forget();
    live_words_q <= '0;
    {held_q, kept_q} <= '0;
  endtask

  task automatic open_draw();
    compare_e compare;
    logic less, greater, moves, fits, failure_writes, stencil_can_fail;
    compare = rules_i[0].compare;
    less = compare == CompareLess || compare == CompareLessEqual;
    greater = compare == CompareGreater || compare == CompareGreaterEqual;
    moves = rules_i[0].writes_depth && compare != CompareNever && compare != CompareEqual;
    fits = target_i == owner_q && (compare == CompareEqual || (reversed_q ? greater : less));
    if (moves && !fits) begin
      forget();
      {owner_q, reversed_q} <= {target_i, greater};
      fits = less || greater;
    end
    {failure_writes, stencil_can_fail} = '0;
    for (int i = 0; i < 2; i++) begin
      failure_writes |= rules_i[i].face.write_mask != 0 &&
          (rules_i[i].face.on_fail | rules_i[i].face.on_depth_fail) != 0;
      stencil_can_fail |= rules_i[i].face.compare != CompareAlways;
    end
    culls_q <= DepthStencilHierarchical != 0 && fits && target_i.format != FormatNone &&
        !failure_writes;
    learns_q <= moves && !stencil_can_fail;
  endtask

  task automatic judge();
    logic [63:0] valids, mask;
    logic [TagBits-1:0] tag, found_tag;
    logic [5:0] place;
    logic [3:0] masked;
    logic is_float, hidden;
    key_t bound, masked_bound, farthest;

    if (held_q && held_index_q >> 6 == index_q >> 6) valids = held_valids_q;
    else if (kept_q && kept_index_q >> 6 == index_q >> 6) valids = kept_valids_q;
    else valids = live_words_q[index_q[IndexBits-1:6]] ? read_valids : '0;
    if (held_q && held_index_q == index_q) begin
      {found_tag, masked_bound, bound, mask} = held_block_q;
    end else if (kept_q && kept_index_q == index_q) begin
      {found_tag, masked_bound, bound, mask} = kept_block_q;
    end else begin
      {found_tag, masked_bound, bound, mask} = read_block;
    end
    tag = {
      coded_i.place.plane[2:0], coded_i.y[12:3+BoundsRowBits], coded_i.x[12:3+BoundsColumnBits]
    };
    if (!valids[index_q[5:0]] || found_tag != tag) begin
      mask = '0;
      {masked_bound, bound} = {key_t'(0), ~key_t'(0)};
    end

    place = {coded_i.y[2:1], coded_i.x[2:1], 2'b0};
    masked = mask[place+:4];
    is_float = owner_q.format == FormatR32 || owner_q.format == FormatR32g32;
    {hidden, farthest} = {1'b1, key_t'(0)};
    for (int i = 0; i < 4; i++) begin
      key_t key;
      key = key_t'(is_float ? codes_i[i] >> 6 : codes_i[i]) ^ {24{reversed_q}};
      if (coded_i.pixels[i] && key <= (masked[i] ? masked_bound : bound)) hidden = 1'b0;
      if (coded_i.pixels[i] && key > farthest) farthest = key;
    end
    culled_o <= hidden;
    culled_count_o <= culled_count_o + counter_t'(hidden);

    // Whether it passes or not, a covered pixel ends up no farther than its incoming depth.
    if (!hidden && learns_q && farthest < bound) begin
      // A surface well in front of the masked one takes its place.
      if (25'(farthest) + 25'(bound) < {masked_bound, 1'b0}) begin
        mask = '0;
        masked_bound = '0;
      end
      mask |= 64'(coded_i.pixels) << place;
      if (farthest > masked_bound) masked_bound = farthest;
      if (mask == '1) begin
        mask = '0;
        {masked_bound, bound} = {key_t'(0), masked_bound};
      end
    end

    if (leaves) begin
      kept_block_q <= held_block_q;
      kept_valids_q <= held_valids_q;
      {kept_q, kept_index_q} <= {1'b1, held_index_q};
      live_words_q[held_index_q[IndexBits-1:6]] <= 1'b1;
    end
    held_block_q <= {tag, masked_bound, bound, mask};
    held_valids_q <= valids | 64'b1 << index_q[5:0];
    {held_q, held_index_q} <= {1'b1, index_q};
  endtask

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      forget();
      {judges_q, opened_q, culls_q, reversed_q, culled_count_o} <= '0;
      owner_q <= '0;
    end else begin
      if (judges_q) judge();
      else if (coded_valid_i) culled_o <= 1'b0;
      else if (opened_q) open_draw();
      else if (forget_i) forget();
      {judges_q, opened_q} <= {reads, opens_i};
      if (reads) index_q <= index;
    end
  end
endmodule
