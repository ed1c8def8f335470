// The planes that bound what is drawn, and which of them a vertex is outside.
package clip_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;

  // In the order of cutting. The four sides are the guard band's.
  typedef logic [3:0] clip_plane_t;
  localparam clip_plane_t PlaneNear = 0, PlaneFar = 1, PlaneEye = 2;
  localparam clip_plane_t PlaneLeft = 3, PlaneBottom = 4, PlaneRight = 5, PlaneTop = 6;
  localparam clip_plane_t FirstUserPlane = 7;
  localparam int ClipPlanes = int'(FirstUserPlane) + MaxClipDistances;

  // The eye plane keeps w at or above this: 2^-64.
  localparam float_t SmallestW = 32'h1f80_0000;

  typedef logic [ClipPlanes-1:0] clip_planes_t;
  typedef struct packed {
    logic not_finite;
    logic [3:0] view_sides;
    clip_planes_t planes;
  } outcode_t;

  // Everything that a cut interpolates: x, y, z, w, the weights i and j, then the distances.
  localparam int FirstDistance = 6;
  typedef logic [FirstDistance+MaxClipDistances-1:0][31:0] clip_vertex_t;

  function automatic outcode_t position_outcode(float_t x, float_t y, float_t z, float_t w,
                                                float_t guard_x, float_t guard_y, logic clip_depth,
                                                logic half_z);
    /*verilator no_inline_task*/
    outcode_t code;
    int bound;
    code = '0;
    code.not_finite = !(float_is_finite(x) && float_is_finite(y) && float_is_finite(z) &&
        float_is_finite(w));
    bound = float_rank(w);
    code.view_sides = {
      float_rank(y) > bound, float_rank(x) > bound, float_rank(y) < -bound, float_rank(x) < -bound
    };
    code.planes[PlaneNear] = clip_depth &&
        (half_z ? distance_is_outside(z) : float_rank(z) < -bound);
    code.planes[PlaneFar] = clip_depth && float_rank(z) > bound;
    code.planes[PlaneEye] = bound < signed'(SmallestW);
    // The guard band contains the view volume.
    if (code.view_sides != 0) begin
      bound = float_rank(float_multiply_inline(guard_x, w));
      code.planes[PlaneLeft] = float_rank(x) < -bound;
      code.planes[PlaneRight] = float_rank(x) > bound;
      bound = float_rank(float_multiply_inline(guard_y, w));
      code.planes[PlaneBottom] = float_rank(y) < -bound;
      code.planes[PlaneTop] = float_rank(y) > bound;
    end
    return code;
  endfunction

  function automatic logic distance_is_outside(float_t distance);
    return distance[31] && !float_is_zero(distance);
  endfunction
endpackage
