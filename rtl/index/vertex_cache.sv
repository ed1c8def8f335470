// The tags of the post-T&L cache; primitive_assembly holds its data. One index a cycle, three
// cycles of latency. No output depends combinationally on an input.
module vertex_cache
  import rastrum_pkg::*;
(
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              indices_valid_i,
    output logic              indices_ready_o,
    input  vertex_index_t     indices_i,
    output logic              requests_valid_o,
    input  logic              requests_ready_i,
    output vertex_request_t   requests_o,
    output logic              references_valid_o,
    input  logic              references_ready_i,
    output vertex_reference_t references_o,
    output counter_t          hits_count_o,
    output counter_t          misses_count_o
);
  localparam int EntryBits = VertexCacheEntries > 1 ? $clog2(VertexCacheEntries) : 1;

  typedef struct packed {
    vertex_reference_t to_assembly;
    vertex_request_t   to_fetch;
  } outcome_t;

  logic starts, hit, looked_up_q;
  logic [EntryBits-1:0] entry;
  vertex_index_t index_q;
  assign starts = indices_valid_i && indices_ready_o;

  /* verilator lint_off PINCONNECTEMPTY */
  cache_tags #(
      .Ways(VertexCacheEntries),
      .TagBits(32),
      .Replacement(VertexCacheReplacement)
  ) u_tags (
      .clk_i, .rst_ni,
      .invalidate_i(starts && (indices_i.token != TokenData || indices_i.next_instance)),
      .look_up_i(starts && !indices_i.cut), .set_i('0), .tag_i(indices_i.index),
      .hit_o(hit), .way_o(entry), .evicts_o(), .evicted_tag_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  logic is_data, is_vertex, misses, closes, starts_instance_q;
  logic [$clog2(4*WarpQuads)-1:0] warp_vertices_q;
  logic [$clog2(WarpReferenceLimit)-1:0] warp_references_q;
  outcome_t found, outcome;
  assign is_data = index_q.token == TokenData;
  assign is_vertex = is_data && !index_q.cut;
  assign misses = is_vertex && !hit;
  assign closes = is_data && int'(warp_references_q) == WarpReferenceLimit - 1;
  assign found.to_assembly = '{
          token: index_q.token,
          miss: misses,
          entry: is_vertex ? 6'(entry) : '0,
          cut: index_q.cut,
          next_instance: index_q.next_instance
      };
  assign found.to_fetch = '{
          token: index_q.token,
          index: misses ? index_q.index : '0,
          has_vertex: misses,
          closes_warp: closes,
          next_instance: misses && starts_instance_q
      };

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (looked_up_q && (!is_data || closes || (misses && &warp_vertices_q)))) begin
      {warp_vertices_q, warp_references_q} <= '0;
    end else if (looked_up_q) begin
      warp_references_q <= warp_references_q + 1'b1;
      if (misses) warp_vertices_q <= warp_vertices_q + 1'b1;
    end
    if (!rst_ni || (looked_up_q && !index_q.cut)) starts_instance_q <= 1'b0;
    else if (looked_up_q && index_q.next_instance) starts_instance_q <= 1'b1;
    looked_up_q <= rst_ni && starts;
    if (starts) index_q <= indices_i;
  end

  logic outcome_valid, requests_room, references_room, has_request, sends;
  assign has_request = outcome.to_fetch != '0;
  assign sends = outcome_valid && references_room && (requests_room || !has_request);

  stream_queue #(outcome_t, VertexOutcomeDepth) u_outcomes (
      .clk_i, .rst_ni,
      .room_o(indices_ready_o), .claim_i(starts), .push_i(looked_up_q), .item_i(found),
      .valid_o(outcome_valid), .ready_i(sends), .item_o(outcome)
  );
  fifo #(vertex_request_t, VertexCacheRequestsDepth) u_requests (
      .clk_i, .rst_ni,
      .room_o(requests_room), .push_i(sends && has_request), .item_i(outcome.to_fetch),
      .valid_o(requests_valid_o), .ready_i(requests_ready_i), .item_o(requests_o)
  );
  fifo #(vertex_reference_t, VertexCacheReferencesDepth) u_references (
      .clk_i, .rst_ni,
      .room_o(references_room), .push_i(sends), .item_i(outcome.to_assembly),
      .valid_o(references_valid_o), .ready_i(references_ready_i), .item_o(references_o)
  );

  event_counter u_hits (
      .clk_i, .rst_ni, .amount_i(looked_up_q && is_vertex && hit), .count_o(hits_count_o)
  );
  event_counter u_misses (
      .clk_i, .rst_ni, .amount_i(looked_up_q && misses), .count_o(misses_count_o)
  );
endmodule
