// Finds each lane's fixed-point position, mipmap levels and filter. Four stages that never stall:
// steps between lanes, steps in texels, their logarithm, and the choice of levels.
module texture_footprint
  import rastrum_pkg::*;
  import float_pkg::*;
  import texture_pkg::*;
(
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  texture_state_t            state_i,
    input  logic                      valid_i,
    input  request_t                  request_i,
    input  logic           [3:0][1:0] major_axis_i,
    input  lane_words_t    [3:0]      point_i,
    output logic                      valid_o,
    output footprint_t                footprint_o
);
  // Repeating wraps fold the position into [0, 1]; the others hold it to [-1, 2].
  function automatic int flat_position(float_t x, wrap_e wrap, logic unnormalized);
    /*verilator no_inline_task*/
    logic [PositionBits:0] folded;
    if (unnormalized || !(wrap == WrapRepeat || wrap == WrapMirroredRepeat)) begin
      automatic int bits = PositionBits - (unnormalized ? $clog2(MaxSurfaceSize) : 0);
      return clamp_int(float_to_fixed(x, bits), -PositionOne, 2 * PositionOne);
    end
    if (x[30:23] < 126) folded = 25'(float_to_fixed(x, PositionBits));
    else folded = (x[31] ? -{2'b01, x[22:0]} : {2'b01, x[22:0]}) << (x[30:23] - 8'd126);
    if (wrap == WrapRepeat) return 32'(folded[PositionBits-1:0]);
    return {7'b0, folded[PositionBits] ? -folded : folded};
  endfunction

  // Short of 1, so that a nearest fetch on an edge does not wrap.
  function automatic int face_position(float_t x);
    return clamp_int(float_to_fixed(x, PositionBits - 1), -PositionOne / 2, PositionOne / 2 - 2)
        + PositionOne / 2;
  endfunction

  // Of two magnitudes. A NaN counts as the largest.
  function automatic float_t larger(float_t a, float_t b);
    return a > b ? a : b;
  endfunction

  // In 256ths: m + m (1 - m) (0.4229 - 0.1592 m) for a fraction m.
  function automatic int fixed_log2(float_t x);
    int m, arc, height;
    m = x >> 11 & 'hfff;
    arc = m * ('h1000 - m) >> 12;
    height = 1732 - (m * 652 >> 12);
    return (((x >> 11) + (arc * height >> 12) + 8) >> 4) - 127 * WeightOne;
  endfunction

  typedef struct packed {
    logic                    has_steps;
    request_t                request;
    logic [3:0][2:0]         faces;
    logic signed [3:0][15:0] given_lod;
    lane_words_t             t;
    lane_words_t             s;
  } located_t;

  logic [3:0] valid_q;
  located_t located_q1, located_q2, located_q3;
  float_t [2:0] steps_q;
  float_t longest_q;
  int lod_q;

  assign valid_o = valid_q[3];

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      automatic logic [3:0] index = located_q3.request.sampler;
      automatic mip_filter_e mip_filter = state_i.samplers[index].mip_filter;
      automatic int last = clamp_int(32'(state_i.samplers[index].last_level), 0, MaxLevels - 1);
      automatic int base =
          32'(state_i.samplers[index].lod_bias) + (located_q3.has_steps ? lod_q : 0);
      automatic int min_lod = 32'(state_i.samplers[index].min_lod);
      automatic int max_lod = 32'(state_i.samplers[index].max_lod);
      automatic logic minifies_linearly = state_i.samplers[index].min_filter == FilterLinear;
      automatic logic magnifies_linearly = state_i.samplers[index].mag_filter == FilterLinear;
      automatic logic two_probes = 1'b0;
      for (int lane = 0; lane < 4; lane++) begin
        automatic int lod =
            clamp_int(base + 32'(signed'(located_q3.given_lod[lane])), min_lod, max_lod);
        automatic logic linear = lod > 0 ? minifies_linearly : magnifies_linearly;
        if (mip_filter == MipFilterNearest) lod = (lod + WeightOne / 2) & -WeightOne;
        lod = clamp_int(lod, 0, mip_filter == MipFilterNone ? 0 : last * WeightOne);
        footprint_o.levels[lane] <= '{located_q3.faces[lane], linear, lod[11:8], lod[7:0]};
        two_probes |= located_q3.request.lanes[lane] && lod[7:0] != 0;
      end
      footprint_o.two_probes <= two_probes;
      footprint_o.sampler <= index;
      footprint_o.lanes <= located_q3.request.lanes;
      footprint_o.token <= located_q3.request.token;
      footprint_o.s <= located_q3.s;
      footprint_o.t <= located_q3.t;
    end

    if (valid_q[1]) begin
      located_q3 <= located_q2;
      // A cube's face is two units wide.
      if (located_q2.has_steps) begin
        lod_q <= fixed_log2(longest_q)
            - ((state_i.samplers[located_q2.request.sampler].target == TextureTargetCube) ? WeightOne : 0);
      end
    end

    if (valid_q[0]) begin
      located_q2 <= located_q1;
      if (located_q1.has_steps) begin
        automatic logic [3:0] index = located_q1.request.sampler;
        automatic float_t width = float_from_uint(32'(state_i.samplers[index].width));
        automatic float_t height = float_from_uint(32'(state_i.samplers[index].height));
        automatic float_t down = steps_q[1];
        if ((state_i.samplers[index].target == TextureTargetCube)) {down, height} = {larger(steps_q[1], steps_q[2]), width};
        else if (state_i.samplers[index].unnormalized) {width, height} = {2{FloatOne}};
        longest_q <= larger(float_multiply(steps_q[0], width), float_multiply(down, height));
      end
    end

    if (valid_i) begin
      automatic logic [3:0] index = request_i.sampler;
      automatic logic cube = (state_i.samplers[index].target == TextureTargetCube);
      automatic logic unnormalized = state_i.samplers[index].unnormalized;
      automatic wrap_e wrap_s = state_i.samplers[index].wrap_s;
      automatic wrap_e wrap_t = state_i.samplers[index].wrap_t;
      automatic logic has_steps = request_i.operation != SampleOperationGiven &&
          (state_i.samplers[index].mip_filter != MipFilterNone ||
           state_i.samplers[index].min_filter != state_i.samplers[index].mag_filter);
      located_q1.request <= request_i;
      located_q1.has_steps <= has_steps;
      for (int axis = 0; axis < 3; axis++) begin
        if (has_steps && (axis < 2 || cube)) begin
          steps_q[axis] <= larger(
              float_absolute(float_subtract(point_i[axis][0], point_i[axis][2])),
              float_absolute(float_subtract(point_i[axis][3], point_i[axis][2])));
        end
      end
      for (int lane = 0; lane < 4; lane++) begin
        automatic float_t x = point_i[0][lane], y = point_i[1][lane], z = point_i[2][lane];
        if (cube) begin
          automatic logic [1:0] axis = major_axis_i[lane];
          automatic float_t sign = (axis == 0 ? x : axis == 1 ? y : z) & FloatSign;
          located_q1.faces[lane] <= {axis, sign[31]};
          located_q1.s[lane] <=
              face_position(axis == 0 ? z ^ FloatSign ^ sign : axis == 1 ? x : x ^ sign);
          located_q1.t[lane] <= face_position(axis == 1 ? z ^ sign : y ^ FloatSign);
        end else begin
          located_q1.faces[lane] <= '0;
          located_q1.s[lane] <= flat_position(x, wrap_s, unnormalized);
          located_q1.t[lane] <= flat_position(y, wrap_t, unnormalized);
        end
        if (request_i.operation == SampleOperationDerivatives) located_q1.given_lod[lane] <= '0;
        else begin
          located_q1.given_lod[lane] <=
              16'(clamp_int(float_to_fixed(point_i[3][lane], LodFractionBits), -32768, 32767));
        end
      end
    end
    valid_q <= rst_ni ? {valid_q[2:0], valid_i} : '0;
  end
endmodule
