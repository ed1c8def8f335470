// Gathers requests into quads, one request a cycle. A marker ends a quad early.
// Every output comes from registers.
module vertex_gatherer
  import rastrum_pkg::*;
  import vertex_fetch_pkg::*;
(
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            requests_valid_i,
    output logic            requests_ready_o,
    input  vertex_request_t requests_i,
    output logic            quads_valid_o,
    input  logic            quads_ready_i,
    output vertex_quad_t    quads_o
);
  vertex_quad_t quad_q;
  logic [1:0] lane_q;
  logic takes, ends, ended_q;

  assign takes = requests_valid_i && requests_ready_o;
  assign ends = takes && (requests_i.has_vertex && lane_q == 3 || requests_i.closes_warp ||
      requests_i.token != TokenData);

  always_ff @(posedge clk_i) begin
    if (takes) begin
      quad_q.indices[lane_q] <= requests_i.index;
      quad_q.next_instance[lane_q] <= requests_i.next_instance;
      quad_q.count <= 3'(lane_q) + 3'(requests_i.has_vertex);
      quad_q.token <= requests_i.token;
      quad_q.closes_warp <= requests_i.closes_warp;
      lane_q <= ends ? '0 : lane_q + 2'(requests_i.has_vertex);
    end
    ended_q <= ends;
    if (!rst_ni) {lane_q, ended_q} <= '0;
  end

  stream_queue #(
      .item_t(vertex_quad_t),
      .Depth (VertexQuadsDepth)
  ) u_quads (
      .clk_i,
      .rst_ni,
      .room_o (requests_ready_o),
      .claim_i(ends),
      .push_i (ended_q),
      .item_i (quad_q),
      .valid_o(quads_valid_o),
      .ready_i(quads_ready_i),
      .item_o (quads_o)
  );
endmodule
