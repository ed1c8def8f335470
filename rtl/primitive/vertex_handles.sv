// Which stored vertex each entry of the post-T&L cache stands for. Shaded vertices take handles
// from a ring of spares, and each miss puts the handle that it displaces into the ring. That one is
// reused a whole turn later, when no primitive can need it; only the anchor is parked for longer.
// spare_o and vertex_o depend combinationally on the inputs that select them.
module vertex_handles
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                           clk_i,
    input  logic                           rst_ni,
    input  logic           [SpareBits-1:0] spare_index_i,
    output vertex_handle_t                 spare_o,
    input  logic                           takes_i,
    input  logic                           miss_i,
    input  logic           [          5:0] entry_i,
    input  vertex_handle_t                 anchor_i,
    output vertex_handle_t                 vertex_o
);
  localparam int EntryBits = VertexCacheEntries > 1 ? $clog2(VertexCacheEntries) : 1;

  vertex_handle_t spares[SpareVertices], entries[VertexCacheEntries], parked_q;
  logic [SpareBits-1:0] oldest_q;
  logic [EntryBits-1:0] entry;

  // Until it is first written, each place holds a handle of its own.
  logic spares_written_q;
  logic [VertexCacheEntries-1:0] entries_written_q;

  function automatic vertex_handle_t spare_at(logic [SpareBits-1:0] index);
    return spares_written_q || index < oldest_q ? spares[index] : vertex_handle_t'(index);
  endfunction

  function automatic vertex_handle_t held();
    return entries_written_q[entry] ? entries[entry] : 8'(SpareVertices) + 8'(entry);
  endfunction

  assign entry = EntryBits'(entry_i);

  always_comb begin
    spare_o  = spare_at(spare_index_i);
    vertex_o = '0;
    if (takes_i && miss_i) vertex_o = spare_at(oldest_q);
    else if (takes_i) vertex_o = held();
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {oldest_q, spares_written_q, entries_written_q} <= '0;
      parked_q <= vertex_handle_t'(StoredVertices - 1);
    end else if (takes_i && miss_i) begin
      automatic vertex_handle_t displaced = held();
      EntryExists_A : assert (32'(entry_i) < VertexCacheEntries);
      spares[oldest_q] <= displaced == anchor_i ? parked_q : displaced;
      if (displaced == anchor_i) parked_q <= displaced;
      entries[entry] <= vertex_o;
      entries_written_q[entry] <= 1'b1;
      if (oldest_q == '1) spares_written_q <= 1'b1;
      oldest_q <= oldest_q + 1'b1;
    end
  end
endmodule
