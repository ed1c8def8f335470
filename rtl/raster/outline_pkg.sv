// Which pixels a point, a line or a triangle covers: boxes and edge functions, in exact integers.
package outline_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;
  import raster_pkg::*;

  function automatic int least(int a, int b);
    return a < b ? a : b;
  endfunction

  function automatic int most(int a, int b);
    return a < b ? b : a;
  endfunction

  function automatic int magnitude(int a);
    return a < 0 ? -a : a;
  endfunction

  function automatic vector_t vector_sum(vector_t a, vector_t b);
    return '{x: a.x + b.x, y: a.y + b.y};
  endfunction

  function automatic vector_t vector_difference(vector_t a, vector_t b);
    return '{x: a.x - b.x, y: a.y - b.y};
  endfunction

  // A point's size or a line's width.
  function automatic subpixels_t snapped_size(float_t pixels);
    int size;
    size = float_to_fixed(pixels, SubpixelBits);
    return subpixels_t'(least(most(size, Pixel), MaxSurfaceSize * Pixel));
  endfunction

  // The first pixel whose centre is at `position` or beyond it; strictly beyond if `open`.
  function automatic logic signed [17:0] first_centre(int position, logic open);
    return 18'((position + HalfPixel - 1 + int'(open)) >>> SubpixelBits);
  endfunction

  // The pixels with centres in [low, high), or in (low, high] if `open`.
  function automatic span_t centres(int low, int high, logic open);
    return '{first: first_centre(low, open), beyond: first_centre(high, open)};
  endfunction

  function automatic span_t triangle_span(subpixels_t a, subpixels_t b, subpixels_t c, logic open);
    return centres(
        least(least(int'(a), int'(b)), int'(c)), most(most(int'(a), int'(b)), int'(c)), open
    );
  endfunction

  function automatic span_t point_span(subpixels_t centre, subpixels_t size, logic open);
    int low;
    low = int'(centre) - (int'(size) >> 1);
    return centres(low, low + int'(size), open);
  endfunction

  // Whether a position, nudged left as OpenGL prescribes, is in the diamond of its pixel.
  function automatic logic in_diamond(int position_x, int position_y);
    int x, y;
    x = (position_x - 1 & Pixel - 1) + 1 - HalfPixel;
    y = (position_y & Pixel - 1) - HalfPixel;
    return magnitude(x) + magnitude(y) < HalfPixel + int'(x > 0);
  endfunction

  // A line draws the pixels whose diamonds it leaves, which fixes its ends on the major axis.
  // A wide line repeats a thin one that lies (width - 1) / 2 to its side.
  function automatic logic signed [17:0] line_boundary(vector_t tip, subpixels_t width,
                                                       logic x_major, logic beyond);
    /*verilator no_inline_task*/
    int aside, major;
    aside = (int'(width) - Pixel) >> 1;
    major = x_major ? int'(tip.x) : int'(tip.y);
    if (in_diamond(int'(tip.x) - (x_major ? 0 : aside), int'(tip.y) - (x_major ? aside : 0))) begin
      return 18'(((major - 1) >>> SubpixelBits) + int'(beyond));
    end
    return first_centre(major, 1'b0);
  endfunction

  function automatic span_t line_major_span(vector_t from, vector_t to, subpixels_t width,
                                            logic x_major, logic backward, logic last_pixel);
    logic signed [17:0] start, stop;
    start = line_boundary(from, width, x_major, backward);
    stop  = line_boundary(to, width, x_major, backward != last_pixel);
    return backward ? {start, stop} : {stop, start};
  endfunction

  function automatic span_t line_minor_span(subpixels_t from, subpixels_t to, subpixels_t width);
    int reach;
    reach = (int'(width) >> 1) + HalfPixel;
    return '{
        first: first_centre(least(int'(from), int'(to)) - reach, 1'b0),
        beyond: first_centre(most(int'(from), int'(to)) + reach, 1'b1)
    };
  endfunction

  // The pixels touched by the triangle, or the parallelogram, with two sides from `origin`.
  function automatic span_t touched(int origin, int side1, int side2, logic triangle);
    /*verilator no_inline_task*/
    int opposite;
    opposite = triangle ? 0 : side1 + side2;
    return '{
        first: 18'((origin + least(least(0, opposite), least(side1, side2))) >>> SubpixelBits),
        beyond: 18'((origin + Pixel + most(most(0, opposite), most(side1, side2))) >>> SubpixelBits)
    };
  endfunction

  function automatic span_t scissored(span_t span, logic [13:0] first, logic [13:0] beyond);
    return '{
        first: 18'(most(int'(span.first), int'(first))),
        beyond: 18'(least(int'(span.beyond), least(int'(beyond), MaxSurfaceSize)))
    };
  endfunction

  function automatic vector_t inward_normal(vector_t along, logic counter_clockwise);
    return counter_clockwise ? {-along.x, along.y} : {along.x, -along.y};
  endfunction

  // The value at pixel (0, 0) of the edge through `from` that rises by `normal` in a pixel, with 4
  // fraction bits. Steps are whole pixels or sixteenths, so the bits below never change a sign.
  function automatic logic [43:0] edge_value(vector_t from, vector_t normal,
                                             logic bottom_edge_rule);
    logic owns_ties;
    longint value;
    owns_ties = normal.x > 0 || normal.x == 0 && (normal.y < 0) == bottom_edge_rule;
    value = longint'(normal.x) * (longint'(HalfPixel) - longint'(from.x)) +
        longint'(normal.y) * (longint'(HalfPixel) - longint'(from.y));
    return 44'((value - longint'({1'b0, !owns_ties})) >>> (SubpixelBits - 4));
  endfunction
endpackage
