// Finds each lane's fixed-point position, mipmap levels, filter and taps. Five stages that never
// stall: the first finds the positions, which wait for texture_lod, and the last chooses the rest.
module texture_footprint
  import rastrum_pkg::*;
  import float_pkg::*;
  import texture_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  texture_state_t       state_i,
    input  logic                 valid_i,
    input  request_t             request_i,
    input  lane_words_t    [3:0] point_i,
    input  gradients_t           gradients_i,
    input  lane_words_t          reference_i,
    output logic                 valid_o,
    output footprint_t           footprint_o
);
  // So far out that no offset brings a position or an index back onto a texture.
  localparam int FarPosition = 32 * PositionOne;
  localparam int FarIndex = 1 << 20;

  localparam int TapLog2[MaxTaps] = '{
      0, 256, 406, 512, 594, 662, 719, 768, 812, 850, 886, 918, 947, 975, 1000, 1024
  };

  // Right modulo 2 if the wrap repeats. NaN gives 0, as does an infinity that repeats.
  function automatic int flat_position(float_t x, wrap_e wrap, logic counts_texels);
    /*verilator no_inline_task*/
    logic [PositionBits:0] folded;
    if (counts_texels || !repeats(wrap) || x[30:23] < 126) begin
      automatic int bits = PositionBits - (counts_texels ? $clog2(MaxSurfaceSize) : 0);
      return clamp_int(float_to_fixed(x, bits), -FarPosition, FarPosition);
    end
    folded = (x[31] ? -{2'b01, x[22:0]} : {2'b01, x[22:0]}) << (x[30:23] - 8'd126);
    return 32'(folded);
  endfunction

  function automatic int face_position(float_t x);
    /*verilator no_inline_task*/
    return clamp_int(float_to_fixed(x, PositionBits - 1), -PositionOne / 2,
                     FaceEnd - PositionOne / 2) + PositionOne / 2;
  endfunction

  // floor(x + 1/2), or 0 if that is negative.
  function automatic int nearest_layer(float_t x);
    /*verilator no_inline_task*/
    return (clamp_int(float_to_scaled(x, 1, 1'b0), 0, FarIndex) + 1) >> 1;
  endfunction

  // min(ceil(2^ratio), most), less one. A ratio within its error of a whole number is that number.
  function automatic logic [3:0] last_tap(int ratio, logic [4:0] most);
    last_tap = 0;
    for (int tap = 1; tap < MaxTaps; tap++) begin
      if (ratio > TapLog2[tap-1] + 1 && tap < 32'(most)) last_tap = 4'(tap);
    end
  endfunction

  typedef struct packed {
    request_t          request;
    logic [3:0][15:0]  given;     // A bias or a level in 256ths; negative if a fetch has none.
    lane_words_t       operand;
    lane_words_t [2:0] position;
  } located_t;

  logic [4:0] valid_q;
  located_t located_q1, located_q2, located_q3, located_q4;
  lane_words_t length, ratio;
  lane_words_t [1:0] span;

  assign valid_o = valid_q[4];

  texture_lod u_lod (
      .clk_i, .rst_ni, .state_i,
      .valid_i(valid_i && request_i.has_steps), .request_i, .point_i, .gradients_i,
      .length_o(length), .ratio_o(ratio), .span_o(span)
  );

  always_ff @(posedge clk_i) begin
    if (valid_q[3]) begin
      automatic request_t request = located_q4.request;
      automatic logic [3:0] index = request.sampler;
      automatic probe_index_t last = '0;
      if (request.filters) begin
        automatic mip_filter_e mip_filter = state_i.samplers[index].mip_filter;
        automatic logic rounds = mip_filter == MipFilterNearest || is_integer(request.number);
        automatic int top = mip_filter == MipFilterNone ? 0 :
            FractionOne * 32'(highest_level(state_i.samplers[index].last_level));
        automatic int bias = 32'(state_i.samplers[index].lod_bias);
        automatic int min_lod = 32'(state_i.samplers[index].min_lod);
        automatic int max_lod = 32'(state_i.samplers[index].max_lod);
        automatic filter_e minifying =
            effective_filter(state_i.samplers[index].min_filter, request.number, request.target);
        automatic filter_e magnifying =
            effective_filter(state_i.samplers[index].mag_filter, request.number, request.target);
        for (int lane = 0; lane < 4; lane++) begin
          automatic logic [1:0] source = request.per_lane ? 2'(lane) : 0;
          automatic int lod = bias + 32'(signed'(located_q4.given[lane]));
          automatic logic [3:0] tap = 0;
          automatic filter_e filter;
          if (request.has_steps) lod += length[source];
          if (request.anisotropic) begin
            tap = last_tap(ratio[source], state_i.samplers[index].max_anisotropy);
            lod -= TapLog2[tap];
            for (int axis = 0; axis < 2; axis++) begin
              footprint_o.half_step[axis][lane] <=
                  signed'(span[axis][source]) * (TapWeights[tap] >>> 4) >>> 8;
            end
          end
          lod = clamp_int(lod, min_lod, max_lod);
          filter = lod > 0 || tap != 0 ? minifying : magnifying;
          if (rounds) lod = (lod + FractionOne / 2) & -FractionOne;
          lod = clamp_int(lod, 0, top);
          footprint_o.levels[lane] <= {8'(tap) + 8'd1, 8'(filter), lod[15:0]};
          if (request.lanes[lane]) begin
            if (tap > last.tap) last.tap = tap;
            last.level |= lod[7:0] != 0;
            last.part |= {2{filter == FilterCubic}};
            last.part[0] |= filter == FilterLinear && request.target == TextureTargetVolume;
          end
        end
        if (request.target == TextureTargetBuffer) begin
          footprint_o.levels <= '0;
          last = '0;
        end
      end else begin
        for (int lane = 0; lane < 4; lane++) begin
          automatic logic reads = request.sizes || !located_q4.given[lane][15];
          footprint_o.levels[lane] <= {8'(reads), 8'(FilterNearest), located_q4.given[lane]};
        end
        // One probe for each lane, whose border is that lane's answer.
        if (request.sizes) last.tap = 4'(TextureLanes - 1);
      end
      footprint_o.last_probe <= last;
      footprint_o.request <= request;
      footprint_o.position <= located_q4.position;
      footprint_o.operand <= located_q4.operand;
    end
    if (valid_q[2]) located_q4 <= located_q3;
    if (valid_q[1]) located_q3 <= located_q2;
    if (valid_q[0]) located_q2 <= located_q1;

    if (valid_i) begin
      automatic logic [3:0] index = request_i.sampler;
      located_q1.request <= request_i;
      located_q1.given   <= '0;
      located_q1.operand <= request_i.filters ? reference_i : point_i[0];
      if (request_i.projects) begin
        for (int lane = 0; lane < 4; lane++) begin
          located_q1.position[0][lane] <= face_position(point_i[0][lane]);
          located_q1.position[1][lane] <= face_position(point_i[1][lane]);
        end
        located_q1.position[2] <= point_i[2];
      end else if (request_i.filters) begin
        automatic wrap_e wrap_s = state_i.samplers[index].wrap_s;
        automatic wrap_e wrap_t = state_i.samplers[index].wrap_t;
        automatic logic texels = request_i.counts_texels;
        for (int lane = 0; lane < 4; lane++) begin
          located_q1.position[0][lane] <= flat_position(point_i[0][lane], wrap_s, texels);
          located_q1.position[1][lane] <= flat_position(point_i[1][lane], wrap_t, texels);
        end
        if (request_i.target == TextureTargetVolume) begin
          automatic wrap_e wrap_r = state_i.samplers[index].wrap_r;
          for (int lane = 0; lane < 4; lane++) begin
            located_q1.position[2][lane] <= flat_position(point_i[2][lane], wrap_r, texels);
          end
        end else if (request_i.target == TextureTargetArray) begin
          for (int lane = 0; lane < 4; lane++) begin
            located_q1.position[2][lane] <= nearest_layer(point_i[2][lane]);
          end
        end
      end else if (request_i.fetches) begin
        automatic logic [31:0] elements =
            request_i.loads ? state_i.blocks[index].vectors : state_i.samplers[index].elements;
        automatic logic [31:0] last = 32'(highest_level(state_i.samplers[index].last_level));
        for (int lane = 0; lane < 4; lane++) begin
          for (int axis = 0; axis < 3; axis++) begin
            located_q1.position[axis][lane] <= clamp_int(point_i[axis][lane], -FarIndex, FarIndex);
          end
          if (request_i.target == TextureTargetBuffer) begin
            located_q1.given[lane] <= {point_i[0][lane] >= elements, 15'b0};
          end else located_q1.given[lane] <= {point_i[3][lane] > last, point_i[3][lane][6:0], 8'b0};
        end
      end
      if (request_i.operation inside {SampleOperationBias, SampleOperationGiven}) begin
        for (int lane = 0; lane < 4; lane++) begin
          located_q1.given[lane] <=
              16'(clamp_int(float_to_fixed(point_i[3][lane], LodFractionBits), -32768, 32767));
        end
      end
    end
    valid_q <= rst_ni ? {valid_q[3:0], valid_i} : '0;
  end
endmodule
