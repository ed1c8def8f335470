// Which of a tile's 16 pixels pass a test. Pixel p of quad q is bit 4 q + p.
package coverage_pkg;
  import rastrum_pkg::*;
  import raster_pkg::*;

  function automatic logic [15:0] in_columns(logic [3:0] x);
    return {2{{2{x[3:2]}}, {2{x[1:0]}}}};
  endfunction

  function automatic logic [15:0] in_rows(logic [3:0] y);
    return {{2{{2{y[3]}}, {2{y[2]}}}}, {2{{2{y[1]}}, {2{y[0]}}}}};
  endfunction

  // The columns, or rows, of a tile that are inside the box.
  function automatic logic [3:0] inside_span(logic [10:0] tile, logic [13:0] first,
                                             logic [13:0] beyond);
    return (12'(tile) == first[13:2] ? 4'hf << first[1:0] : 4'hf) &
        (12'(tile) == beyond[13:2] ? ~(4'hf << beyond[1:0]) : 4'hf);
  endfunction

  // `value` is the edge's at the first pixel. Far from it only the sign matters.
  function automatic logic [15:0] inside_edge(longint value, int per_x, int per_y);
    /*verilator no_inline_task*/
    logic [15:0] outside;
    logic signed [27:0] at_pixel;
    if (value >= 1 << 26) return '1;
    if (value < -(1 << 26)) return '0;
    for (int i = 0; i < 16; i++) begin
      at_pixel = 28'(int'(value) + per_x * int'({i[2], i[0]}) + per_y * int'({i[3], i[1]}));
      outside[i] = at_pixel < 0;
    end
    return ~outside;
  endfunction

  // The same for the sample at (x, y) sixteenths. `steps` is an edge function but for its value.
  function automatic logic [15:0] sample_inside_edge(longint value, logic [51:0] steps,
                                                     logic [3:0] x, logic [3:0] y);
    /*verilator no_inline_task*/
    int per_x, per_y, rise;
    per_x = int'(signed'(steps[23:0]));
    per_y = int'(signed'(steps[47:24]));
    rise  = (int'(steps[51:48]) + per_x * (int'(x) - 8) + per_y * (int'(y) - 8)) >>> 4;
    return inside_edge(value + longint'(rise), per_x, per_y);
  endfunction

  // The first pixel's sample is (across, down) sub-pixels from the centre of the disc.
  function automatic logic [15:0] inside_disc(int across, int down, longint diameter_squared);
    /*verilator no_inline_task*/
    logic [15:0] covered;
    longint square;
    int x, y, rise;
    square = longint'(across) * longint'(across) + longint'(down) * longint'(down);
    for (int i = 0; i < 16; i++) begin
      x = int'({i[2], i[0]});
      y = int'({i[3], i[1]});
      rise = 2 * (x * across + y * down) + (x * x + y * y) * Pixel;
      covered[i] = 4 * (square + longint'(rise) * longint'(Pixel)) < diameter_squared;
    end
    return covered;
  endfunction

  // The columns, or rows, of a tile that a line's stipple keeps.
  function automatic logic [3:0] line_dashes(logic [10:0] tile, logic [15:0] origin, logic backward,
                                             logic [24:0] inverse, logic [15:0] pattern);
    /*verilator no_inline_task*/
    logic [3:0] kept;
    logic [15:0] major, count;
    for (int i = 0; i < 4; i++) begin
      major   = 16'({tile, 2'(i)});
      count   = backward ? origin - major : origin + major;
      kept[i] = pattern[4'(32'(count)*32'(inverse)>>StippleInverseBits)];
    end
    return kept;
  endfunction
endpackage
