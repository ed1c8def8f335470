// Visits the 4×4 tiles of a primitive, one a cycle: band by band, row by row, from left to right.
// Each row starts below the start of the row above, seeks left while the left edges allow, and runs
// until the right edges stop it. A primitive takes a cycle to load. A token is a tile of its own.
// tile_o is pushed 2 cycles after claim_o, which depends combinationally on room_i.
module tile_walker
  import rastrum_pkg::*;
  import raster_pkg::*;
  import coverage_pkg::*;
  import outline_pkg::*;
(
    input  logic              clk_i,
    input  logic              rst_ni,
    output logic              idle_o,
    input  logic              load_i,
    input  raster_primitive_t primitive_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  rasterizer_state_t state_i,      // holds until the cycle in which its token is loaded
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic              room_i,
    output logic              claim_o,
    output logic              push_o,
    output raster_tile_t      tile_o
);
  /*verilator inline_module*/
  typedef logic [10:0] tiles_t;

  function automatic tiles_t band_end(tiles_t first, logic banded, tiles_t last);
    tiles_t edge_of_band;
    edge_of_band = banded ? first | tiles_t'(BandPixels / 4 - 1) : '1;
    return edge_of_band < last ? edge_of_band : last;
  endfunction

  function automatic tiles_t last_tile(logic [13:0] beyond);
    return tiles_t'((beyond - 1'b1) >> 2);
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */
  raster_primitive_t primitive_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic walking_q, seeking_q, visited_q, visited_last_q;
  tiles_t column_q, row_q, row_start_q, band_first_q, band_last_q, visited_column_q, visited_row_q;
  logic [2:0][63:0] values, values_q;
  logic [2:0][31:0] best_rows_q;  // The most that an edge gains down a tile, and towards a sample.
  longint fourth_value_q, diameter_squared_q;
  logic left_open, right_open, seeks;

  // Whether the tiles on either side may hold a pixel, judged by their best corners.
  always_comb begin
    longint per_x, per_y, best_row;
    per_x = 0;
    per_y = 0;
    best_row = 0;
    values = '0;
    {left_open, right_open} = '0;
    if (walking_q && primitive_q.token == TokenData) begin
      left_open  = column_q != band_first_q;
      right_open = column_q != band_last_q;
      for (int k = 0; k < 3; k++) begin
        per_x = longint'(signed'(primitive_q.edges[k].per_x));
        per_y = longint'(signed'(primitive_q.edges[k].per_y));
        best_row = longint'(best_rows_q[k]);
        values[k] = longint'(signed'(primitive_q.edges[k].value)) +
            per_x * longint'({column_q, 2'b0}) + per_y * longint'({row_q, 2'b0});
        left_open &= !(per_x > 0 & signed'(values[k]) + best_row - per_x < 0);
        right_open &= !(per_x < 0 & signed'(values[k]) + best_row + 4 * per_x < 0);
      end
    end
  end

  function automatic logic [15:0] samples_inside(logic [2:0] sample);
    logic [15:0] covered;
    logic [3:0] x, y;
    {x, y}  = {state_i.samples.x[sample], state_i.samples.y[sample]};
    covered = sample_inside_edge(fourth_value_q, primitive_q.edges[3][91:40], x, y);
    for (int k = 0; k < 3; k++) begin
      covered &= sample_inside_edge(values_q[k], primitive_q.edges[k][91:40], x, y);
    end
    if (primitive_q.round) begin
      covered &= inside_disc(
          int'({visited_column_q, 2'b0, x, 4'b0}) - int'(signed'(primitive_q.anchor_x)),
          int'({visited_row_q, 2'b0, y, 4'b0}) - int'(signed'(primitive_q.anchor_y)),
          diameter_squared_q
      );
    end
    return covered;
  endfunction

  assign idle_o  = !walking_q;
  assign seeks   = seeking_q && left_open;
  assign claim_o = walking_q && !seeks && room_i;

  always_ff @(posedge clk_i) begin
    // A load leaves this stage a cycle in which to read the previous primitive.
    if (visited_q) begin
      automatic logic [3:0] x = inside_span(visited_column_q, primitive_q.x0, primitive_q.x1);
      automatic logic [3:0] y = inside_span(visited_row_q, primitive_q.y0, primitive_q.y1);
      automatic logic [15:0] coverage = in_columns(x) & in_rows(y);
      if (!primitive_q.sampled) begin
        for (int k = 0; k < 3; k++) begin
          coverage &= inside_edge(
              values_q[k],
              int'(signed'(primitive_q.edges[k].per_x)),
              int'(signed'(primitive_q.edges[k].per_y))
          );
        end
      end
      if (primitive_q.shape == ShapeTriangle) begin
        for (int r = 0; r < 4; r++) begin
          automatic logic [31:0] gaps = state_i.polygon_gaps[{visited_row_q[2:0], 2'(r)}];
          coverage &= ~(in_rows(4'b1 << r) & in_columns(gaps[{visited_column_q[2:0], 2'b0}+:4]));
        end
      end else if (primitive_q.shape == ShapeLine && state_i.stipple.repeat_pixels != 0) begin
        automatic logic [3:0] kept = line_dashes(
            primitive_q.y_major ? visited_row_q : visited_column_q,
            primitive_q.stipple_origin,
            primitive_q.backward,
            state_i.stipple.inverse,
            state_i.stipple.pattern
        );
        coverage &= primitive_q.y_major ? in_rows(kept) : in_columns(kept);
      end
      if (state_i.samples.count_log2 != 0) begin
        automatic logic [15:0] any = '0;
        for (int s = 0; s < MaxSamples; s++) begin
          automatic logic [15:0] covered = '0;
          if (s < 1 << state_i.samples.count_log2 && !state_i.dropped_samples[s]) begin
            covered = coverage;
            if (primitive_q.sampled) begin
              covered &= samples_inside(3'(s));
            end
          end
          tile_o.samples[s] <= covered;
          any |= covered;
        end
        coverage = any;
      end
      tile_o.depth <= primitive_q.depth;
      tile_o.depth_range <= {state_i.depth_max, state_i.depth_min};
      {tile_o.smooths, tile_o.samples_log2} <= {state_i.smooths, state_i.samples.count_log2};
      tile_o.layer <= primitive_q.layer;
      tile_o.primitive_id <= primitive_q.primitive_id;
      tile_o.anchor <= {primitive_q.anchor_y, primitive_q.anchor_x};
      tile_o.coverage <= primitive_q.token == TokenData ? coverage : '0;
      {tile_o.row, tile_o.column} <= {visited_row_q, visited_column_q};
      tile_o.token <= primitive_q.token;
      {tile_o.front, tile_o.last} <= {primitive_q.front, visited_last_q};
    end

    if (seeks) column_q <= column_q - 1'b1;
    if (claim_o) begin
      values_q <= values;
      if (primitive_q.sampled) begin
        automatic longint diameter = longint'(signed'(primitive_q.edges[0].per_y));
        diameter_squared_q <= diameter * diameter;
        fourth_value_q <= longint'(signed'(primitive_q.edges[3].value)) +
            longint'(signed'(primitive_q.edges[3].per_x)) * longint'({column_q, 2'b0}) +
            longint'(signed'(primitive_q.edges[3].per_y)) * longint'({row_q, 2'b0});
      end
      {visited_row_q, visited_column_q} <= {row_q, column_q};
      visited_last_q <= 1'b0;
      seeking_q <= !right_open;
      if (!left_open) row_start_q <= column_q;
      if (primitive_q.token != TokenData) begin
        walking_q <= 1'b0;
      end else if (right_open) begin
        column_q <= column_q + 1'b1;
      end else if (row_q != last_tile(primitive_q.y1)) begin
        if (left_open) column_q <= row_start_q;
        row_q <= row_q + 1'b1;
      end else if (band_last_q != last_tile(primitive_q.x1)) begin
        {column_q, band_first_q} <= {2{band_last_q + 1'b1}};
        band_last_q <= band_end(band_last_q + 1'b1, 1'b1, last_tile(primitive_q.x1));
        row_q <= primitive_q.y0[12:2];
      end else begin
        walking_q <= 1'b0;
        visited_last_q <= 1'b1;
      end
    end
    if (load_i) begin
      LoadsOnlyWhenIdle_A : assert (!rst_ni || !walking_q);
      primitive_q <= primitive_i;
      for (int k = 0; k < 3; k++) begin
        automatic int per_x = int'(signed'(primitive_i.edges[k].per_x));
        automatic int per_y = int'(signed'(primitive_i.edges[k].per_y));
        // A sample is at most half a pixel from the centre on each axis.
        automatic int slack = (magnitude(per_x) + magnitude(per_y) >> 1) + 1;
        best_rows_q[k] <= 3 * most(per_y, 0) + (primitive_i.sampled ? slack : 0);
      end
      {column_q, band_first_q} <= {2{primitive_i.x0[12:2]}};
      band_last_q <= band_end(primitive_i.x0[12:2], primitive_i.banded, last_tile(primitive_i.x1));
      row_q <= primitive_i.y0[12:2];
      seeking_q <= 1'b1;
      walking_q <= primitive_i.x1 != 0 || primitive_i.token != TokenData;
    end
    push_o <= rst_ni && visited_q;
    visited_q <= rst_ni && claim_o;
    if (!rst_ni) walking_q <= 1'b0;
  end
endmodule
