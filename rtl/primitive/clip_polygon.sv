// Cuts a line or a triangle at one plane after another (Sutherland and Hodgman), one edge a cycle,
// and offers what is left as a fan. The corners must hold from start_i until the last piece.
// A piece's vertices and boundary come in the cycle after it is taken. No output depends
// combinationally on piece_ready_i.
module clip_polygon
  import rastrum_pkg::*;
  import float_pkg::*;
  import clip_pkg::*;
(
    input  logic                                             clk_i,
    input  logic                                             rst_ni,
    input  clipper_state_t                                   state_i,
    input  logic                                             start_i,
    input  logic           [2:0][                 3:0][31:0] positions_i,
    input  logic           [2:0][MaxClipDistances-1:0][31:0] distances_i,
    input  clip_planes_t   [2:0]                             outside_i,
    input  logic           [2:0]                             flagged_edges_i,
    output logic                                             piece_valid_o,
    input  logic                                             piece_ready_i,
    output logic                                             piece_is_last_o,
    output logic                                             is_empty_o,
    output logic           [2:0]                             boundary_o,
    output clipped_vertex_t                                  apex_o,
    output clip_vertex_t                                     second_o,
    output clip_vertex_t                                     third_o
);
  typedef enum logic [2:0] {
    Idle,
    Load,
    SelectPlane,
    WalkEdge,
    AwaitVertex,
    ReadApex,
    Emit
  } phase_e;
  typedef logic [$clog2(ClipVertices+1)-1:0] index_t;

  phase_e phase_q;
  clip_plane_t plane_q;
  clip_planes_t uncut_q, kept_outside_q, outcodes[ClipVertices];
  // Each plane reads one of the two outlines, and writes the vertices that it keeps to the other.
  index_t outlines[2][ClipVertices];
  // The flagged edges of the triangle on which a vertex lies.
  logic [2:0] edges[ClipVertices], cut_edges_q, apex_edges_q;
  logic side_q;
  index_t size_q, kept_size_q, cursor_q, vertex_count_q;

  logic write_q, apex_read_q, closes, keeps, intersects, reads, intersected;
  index_t corner_count, from, to, write_address_q;
  clip_vertex_t write_data_q, intersection;

  assign corner_count = index_t'(state_i.shape);
  assign piece_valid_o = phase_q == Emit;
  assign is_empty_o = size_q < corner_count;
  assign piece_is_last_o = cursor_q + corner_count > size_q;

  always_comb begin
    {closes, keeps, intersects, reads, from, to} = '0;
    if (phase_q inside {WalkEdge, ReadApex, Emit}) begin
      closes = cursor_q + 1'b1 >= size_q;
      from = outlines[side_q][cursor_q];
      to = outlines[side_q][closes ? '0 : cursor_q + 1'b1];
      keeps = phase_q != WalkEdge || !outcodes[from][plane_q];
      // Only an outline that rounding has made concave several times can use up the vertices.
      intersects = phase_q == WalkEdge && keeps == outcodes[to][plane_q] &&
          !(closes && state_i.shape == ShapeLine) && vertex_count_q != index_t'(ClipVertices);
      reads = intersects || phase_q != WalkEdge && !is_empty_o;
    end
  end

  sram #(
      .word_t(clip_vertex_t),
      .Words (ClipVertices)
  ) u_inside_ends (
      .clk_i,
      .write_i(write_q),
      .write_address_i(write_address_q),
      .write_data_i(write_data_q),
      .read_i(reads),
      .read_address_i(keeps ? from : to),
      .read_data_o(second_o)
  );

  sram #(
      .word_t(clip_vertex_t),
      .Words (ClipVertices)
  ) u_outside_ends (
      .clk_i,
      .write_i(write_q),
      .write_address_i(write_address_q),
      .write_data_i(write_data_q),
      .read_i(reads),
      .read_address_i(keeps ? to : from),
      .read_data_o(third_o)
  );

  clip_intersector u_intersector (
      .clk_i,
      .rst_ni,
      .state_i,
      .start_i(intersects),
      .plane_i(plane_q),
      .inside_i(second_o),
      .outside_i(third_o),
      .done_o(intersected),
      .vertex_o(intersection)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {phase_q, side_q, write_q, apex_read_q} <= {Idle, 3'b0};
    end else if (phase_q == Idle) begin
      if (start_i) begin
        phase_q <= Load;
        {cursor_q, kept_size_q, kept_outside_q, vertex_count_q} <= '0;
        uncut_q <= '1;
      end
    end else begin
      automatic logic creates = 1'b0, ends_edge = 1'b0;
      automatic clip_planes_t outside = '0;
      automatic logic [2:0] on_edges = cut_edges_q;
      case (phase_q)
        Load: begin
          write_data_q[3:0] <= positions_i[cursor_q[1:0]];
          write_data_q[4] <= cursor_q == 1 ? FloatOne : '0;
          write_data_q[5] <= cursor_q == 2 ? FloatOne : '0;
          write_data_q[FirstDistance+:MaxClipDistances] <= distances_i[cursor_q[1:0]];
          creates = cursor_q < corner_count;
          outside = outside_i[cursor_q[1:0]];
          on_edges = flagged_edges_i & (cursor_q == 0 ? 3'b101 : cursor_q == 1 ? 3'b011 : 3'b110);
          cursor_q <= cursor_q + 1'b1;
          if (cursor_q == 2) phase_q <= SelectPlane;
        end
        SelectPlane: begin
          automatic clip_planes_t pending = kept_outside_q & uncut_q;
          automatic clip_planes_t first = pending & -pending;
          plane_q <= clip_plane_t'(5'd31 - leading_zeros(32'(first)));
          uncut_q <= -first & ~first;
          side_q <= !side_q;
          size_q <= kept_size_q;
          {cursor_q, kept_size_q, kept_outside_q} <= '0;
          phase_q <= pending == 0 ? ReadApex : WalkEdge;
        end
        WalkEdge: begin
          outside   = outcodes[from];
          ends_edge = !intersects;
          cut_edges_q <= edges[from] & edges[to];
          if (intersects) phase_q <= AwaitVertex;
        end
        AwaitVertex:
        if (intersected) begin
          outside = clip_planes_t'(position_outcode(intersection[0], intersection[1],
              intersection[2], intersection[3], state_i.guard_band_x, state_i.guard_band_y,
              state_i.clip_depth, state_i.half_z));
          for (int i = 0; i < MaxClipDistances; i++) begin
            outside[32'(FirstUserPlane)+i] = i < state_i.distance_count &&
                distance_is_outside(intersection[FirstDistance+i]);
          end
          write_data_q <= intersection;
          {creates, ends_edge} = '1;
        end
        ReadApex: begin
          apex_edges_q <= edges[from];
          cursor_q <= 1;
          phase_q <= Emit;
        end
        default: begin
          if (apex_read_q) apex_o <= second_o[FirstDistance-1:0];
          boundary_o <= {
            |(edges[to] & apex_edges_q), |(edges[from] & edges[to]), |(apex_edges_q & edges[from])
          };
          if (piece_ready_i) cursor_q <= cursor_q + 1'b1;
          if (piece_ready_i && piece_is_last_o) phase_q <= Idle;
        end
      endcase

      if (creates || phase_q == WalkEdge && keeps) begin
        OutlineFits_A : assert (kept_size_q < index_t'(ClipVertices));
        outlines[!side_q][kept_size_q] <= creates ? vertex_count_q : from;
        kept_size_q <= kept_size_q + 1'b1;
        kept_outside_q <= kept_outside_q | outside;
      end
      if (creates) begin
        outcodes[vertex_count_q] <= outside;
        edges[vertex_count_q] <= on_edges;
        write_address_q <= vertex_count_q;
        vertex_count_q <= vertex_count_q + 1'b1;
      end
      if (ends_edge) begin
        cursor_q <= cursor_q + 1'b1;
        phase_q  <= cursor_q + 1'b1 == size_q ? SelectPlane : WalkEdge;
      end
      write_q <= creates;
      apex_read_q <= phase_q == ReadApex;
    end
  end
endmodule
