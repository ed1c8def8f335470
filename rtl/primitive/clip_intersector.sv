// Finds where an edge crosses a plane, with one multiply-add, one subtractor and one reciprocal.
// The ends are read from the cycle after start_i, and must hold until done_o, which comes
// ClipIntersectionCycles plus one for each distance after start_i. Outputs come from registers.
module clip_intersector
  import rastrum_pkg::*;
  import float_pkg::*;
  import clip_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */
    input  clipper_state_t state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic           start_i,
    input  clip_plane_t    plane_i,
    input  clip_vertex_t   inside_i,
    input  clip_vertex_t   outside_i,
    output logic           done_o,
    output clip_vertex_t   vertex_o
);
  typedef enum logic [3:0] {
    Idle,
    InsideDistance,
    OutsideDistance,
    Sum,
    Invert,
    AwaitInverse,
    Fraction,
    Interpolate,
    BoundX,
    BoundY,
    Settle,
    Done
  } phase_e;

  localparam float_t ExponentStep = 32'h0080_0000;

  phase_e phase_q;
  logic [3:0] component_q;
  logic from_outside_q, inverse_valid;
  float_t result_q, earlier_result_q, part_q, twice_t_q, start_q, half_step_q, inverse;

  // Halves cannot overflow when they are subtracted. One that would be denormal is +0.
  function automatic float_t halve(float_t x);
    return x[30:23] > 1 ? x - ExponentStep : '0;
  endfunction

  // Undoes rounding along one axis: onto the plane being cut, and inside those cut before it.
  function automatic float_t settle(float_t coordinate, float_t bound, clip_plane_t low_plane,
                                    clip_plane_t high_plane);
    float_t low;
    low = low_plane == PlaneNear && state_i.half_z ? '0 : float_negate(bound);
    if (!float_is_finite(bound)) return coordinate;
    if (plane_i == low_plane) return low;
    if (plane_i == high_plane) return bound;
    if (plane_i > low_plane && float_less(coordinate, low)) return low;
    return plane_i > high_plane && float_less(bound, coordinate) ? bound : coordinate;
  endfunction

  function automatic float_t component_of(logic outside, logic [3:0] component);
    return outside ? outside_i[component] : inside_i[component];
  endfunction

  float_reciprocal u_reciprocal (
      .clk_i,
      .rst_ni,
      .valid_i(phase_q == Invert),
      .operand_i(result_q - ExponentStep),
      .valid_o(inverse_valid),
      .result_o(inverse)
  );

  assign done_o = phase_q == Done;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      phase_q <= Idle;
    end else if (phase_q == Idle) begin
      if (start_i) phase_q <= InsideDistance;
    end else begin
      automatic float_t a = FloatOne, b = '0, c = '0, result;
      automatic logic outside = phase_q == OutsideDistance;
      automatic logic [3:0] next = phase_q == Interpolate ? component_q + 1'b1 : '0;
      automatic logic has_next = next < 4'(FirstDistance) + state_i.distance_count;

      case (phase_q)
        InsideDistance, OutsideDistance: begin
          b = component_of(outside, 3);
          case (plane_i)
            PlaneNear, PlaneFar: begin
              if (plane_i == PlaneNear && state_i.half_z) a = '0;
              c = component_of(outside, 2);
            end
            PlaneEye: c = float_negate(SmallestW);
            PlaneLeft, PlaneRight: {a, c} = {state_i.guard_band_x, component_of(outside, 0)};
            PlaneBottom, PlaneTop: {a, c} = {state_i.guard_band_y, component_of(outside, 1)};
            default: begin
              a = '0;
              c = component_of(outside, plane_i - FirstUserPlane + 4'(FirstDistance));
            end
          endcase
          if (plane_i inside {PlaneFar, PlaneRight, PlaneTop}) c = float_negate(c);
        end
        Sum: begin
          // Starts from the end nearer the plane, and scales the larger distance into [1, 2).
          automatic logic nearer_outside = result_q[30:0] < earlier_result_q[30:0];
          automatic float_t smaller = float_absolute(nearer_outside ? result_q : earlier_result_q);
          automatic float_t larger = float_absolute(nearer_outside ? earlier_result_q : result_q);
          automatic float_t shift = FloatOne - (larger & FloatInfinity);
          if (smaller != 0 && larger[30:23] - smaller[30:23] < 127) b = smaller + shift;
          c = larger + shift;
          from_outside_q <= nearer_outside;
          part_q <= b;
        end
        Fraction: {a, b} = {part_q, inverse};
        Interpolate: {a, b, c} = {twice_t_q, half_step_q, start_q};
        BoundX: {a, b} = {state_i.guard_band_x, vertex_o[3]};
        BoundY: {a, b} = {state_i.guard_band_y, vertex_o[3]};
        default: ;
      endcase
      result = float_multiply_add(a, b, c);

      if (phase_q == Fraction) begin
        InverseIsReady_A : assert (inverse_valid);
        twice_t_q <= result;
      end
      if (phase_q == Settle) begin
        vertex_o[0] <= settle(vertex_o[0], earlier_result_q, PlaneLeft, PlaneRight);
        vertex_o[1] <= settle(vertex_o[1], result_q, PlaneBottom, PlaneTop);
        if (state_i.clip_depth) begin
          vertex_o[2] <= settle(vertex_o[2], vertex_o[3], PlaneNear, PlaneFar);
        end
      end
      if (phase_q == Interpolate) begin
        vertex_o[component_q] <= plane_i == PlaneEye && component_q == 3 ? SmallestW : result;
      end
      if (phase_q inside {Fraction, Interpolate} && has_next) begin
        automatic float_t start = component_of(from_outside_q, next);
        half_step_q <= float_subtract(halve(component_of(!from_outside_q, next)), halve(start));
        start_q <= start;
        component_q <= next;
      end
      earlier_result_q <= result_q;
      result_q <= result;
      if (phase_q == Done) phase_q <= Idle;
      else if (phase_q != Interpolate || !has_next) phase_q <= phase_e'(phase_q + 1'b1);
    end
  end
endmodule
