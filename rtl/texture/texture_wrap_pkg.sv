// Along one axis: from a position to two texels. And across the edges of a cube's faces.
package texture_wrap_pkg;
  import rastrum_pkg::*;
  import texture_pkg::*;

  typedef struct packed {
    logic        outside;  // The border, if the wrap has one.
    logic [14:0] index;
  } wrapped_t;

  // They are the same texel if the second has no weight, so a weight of zero lets nothing in.
  typedef wrapped_t [1:0] neighbours_t;

  // Whatever lies outside a fetch's texture, or a seamless face, is marked as on the border.
  function automatic wrap_e effective_wrap(wrap_e wrap, logic marks_outside, logic counts_texels);
    if (marks_outside) return WrapClampToBorder;
    return counts_texels && repeats(wrap) ? WrapClampToEdge : wrap;
  endfunction

  function automatic logic has_border(wrap_e wrap);
    return wrap inside {WrapClampToBorder, WrapClamp, WrapMirrorClampToBorder, WrapMirrorClamp};
  endfunction

  function automatic logic [15:0] level_size(logic [15:0] size, logic [3:0] level);
    return size >> level | 16'(size >> level == 0);
  endfunction

  // In 256ths of a texel, from the first texel's centre if the filter is linear.
  function automatic int scale_position(int position, logic [15:0] size, logic [3:0] offset,
                                        logic counts_texels, logic linear, wrap_e wrap);
    /*verilator no_inline_task*/
    int half, place;
    logic [15:0] scale;
    if (wrap == WrapRepeat) position &= PositionOne - 1;
    else if (wrap == WrapMirroredRepeat) position &= 2 * PositionOne - 1;
    half = linear ? FractionOne / 2 : 0;
    // A nearest fetch looks one step ahead, so that k / size finds texel k however it was rounded.
    position += 32'(!linear);
    scale = counts_texels ? 16'(MaxSurfaceSize) : size;
    place = 32'((48'(position) * 48'(scale) + (48'(half) << 8)) >> 16);
    place += 32'(signed'(offset)) << 8;
    if (wrap == WrapClamp || wrap == WrapMirrorClamp) begin
      place = clamp_int(place, wrap == WrapClamp ? 0 : -32'(size) << 8, 32'(size) << 8);
    end
    return linear ? place - half : place & -FractionOne;
  endfunction

  // For a texel that is not within the texture. One that repeats is within 15 of its first period.
  function automatic wrapped_t wrap_outside(int i, int size, logic linear, wrap_e wrap);
    /*verilator no_inline_task*/
    int period, held;
    if (repeats(wrap)) begin
      period = wrap == WrapRepeat ? size : 2 * size;
      if (i < 0) i += period << 4;
      for (int shift = 3; shift >= 0; shift--) if (i >= period << shift) i -= period << shift;
      return {1'b0, 15'(i < size ? i : period - 1 - i)};
    end
    if (wrap >= WrapMirrorClampToEdge && i < 0) i = ~i;
    held = clamp_int(i, 0, size - 1);
    return {
      held != i && has_border(wrap) && (linear || !(wrap inside {WrapClamp, WrapMirrorClamp})),
      15'(held)
    };
  endfunction

  function automatic neighbours_t find_neighbours(int place, logic [15:0] size, logic linear,
                                                  wrap_e wrap);
    /*verilator no_inline_task*/
    int first, second;
    wrapped_t low, high;
    first  = place >>> 8;
    second = first + 32'(place[7:0] != 0);
    if (first >= 0 && second < signed'(32'(size))) return {16'(second), 16'(first)};
    low  = wrap_outside(first, 32'(size), linear, wrap);
    high = wrap_outside(second, 32'(size), linear, wrap);
    return {high, low};
  endfunction

  // A cubic B-spline's four weights are positive, so two linear fetches make them.
  typedef struct packed {
    logic [15:0] first_fraction;
    logic [7:0]  second_fraction;
    logic [7:0]  second_weight;
  } spline_t;

  function automatic logic [15:0] spline_ratio(longint part, longint whole);
    return 16'((part * 256 + whole / 2) / whole);
  endfunction

  function automatic spline_t spline_at(longint t);
    longint u, total, second, pair;
    u = 256 - t;
    total = 6 << 24;
    second = total * 2 / 3 - 3 * t * t * (256 + u);
    pair = u * u * u + second;
    return {
      spline_ratio(second, pair),
      8'(spline_ratio(t * t * t, total - pair)),
      8'(spline_ratio(total - pair, total))
    };
  endfunction

  function automatic logic [255:0][31:0] spline_table();
    for (int t = 0; t < 256; t++) spline_table[t] = spline_at(64'(t));
  endfunction

  localparam logic [255:0][31:0] Spline = spline_table();

  // The second fetch's weight, above the place of one of the two.
  function automatic logic [39:0] spline_part(int place, logic second);
    /*verilator no_inline_task*/
    spline_t spline;
    spline = Spline[place[7:0]];
    return {
      spline.second_weight,
      (place & -FractionOne) + (second ? 32'(spline.second_fraction) + FractionOne
                                       : 32'(spline.first_fraction) - FractionOne)
    };
  endfunction

  typedef struct packed {
    logic [15:0] slice;
    logic [15:0] y;
    logic [15:0] x;
  } texel_place_t;

  // By face, then its left, right, top and bottom edge. The octal digits are the face across the
  // edge, that face's edge, and whether the two run in opposite directions.
  localparam logic [23:0][8:0] Across = {
      9'o410, 9'o500, 9'o211, 9'o310, 9'o510, 9'o400, 9'o200, 9'o301,
      9'o120, 9'o021, 9'o521, 9'o420, 9'o131, 9'o030, 9'o430, 9'o531,
      9'o110, 9'o000, 9'o230, 9'o320, 9'o010, 9'o100, 9'o221, 9'o331
  };

  // Moves a texel that lies beyond one edge of its face onto the face across it.
  function automatic texel_place_t cross_edge(wrapped_t column, wrapped_t row, logic [2:0] face,
                                              logic [1:0] corner, logic [15:0] last);
    /*verilator no_inline_task*/
    /* verilator lint_off UNUSEDSIGNAL */
    logic [8:0] entry;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [15:0] along, across;
    if (column.outside == row.outside) return {16'(face), 16'(row.index), 16'(column.index)};
    entry = Across[5'd23-{face, row.outside, row.outside ? corner[1] : corner[0]}];
    along = {1'b0, column.outside ? row.index : column.index};
    if (entry[0]) along = last - along;
    across = entry[3] ? last : '0;
    return {16'(entry[8:6]), entry[4] ? {across, along} : {along, across}};
  endfunction
endpackage
