// Decodes each request and finds its gradients. A cube's direction becomes (s, t, face), and its
// gradients lie along the face's s, t and normal, all over the major component; other coordinates
// pass unchanged. Four stages that never stall.
module texture_cube
  import rastrum_pkg::*;
  import float_pkg::*;
  import texel_format_pkg::*;
  import texture_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */  // The uniform blocks.
    input  texture_state_t       state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                 valid_i,
    input  sample_quad_t         quad_i,
    output logic                 valid_o,
    output request_t             request_o,
    output lane_words_t    [3:0] point_o,
    output gradients_t           gradients_o,
    output lane_words_t          reference_o
);
  // Component `along` (s, t or the normal) of a vector, on a face.
  function automatic float_t on_face(logic [2:0] face, int along, float_t x, float_t y, float_t z,
                                     float_t scale);
    /*verilator no_inline_task*/
    float_t sign, part;
    sign = {face[0], 31'b0};
    if (along == 0) part = face[2] ? x ^ sign : face[1] ? x : z ^ FloatSign ^ sign;
    else if (along == 1) part = face[1] ? z ^ sign : y ^ FloatSign;
    else part = (face[2] ? z : face[1] ? y : x) ^ sign;
    return float_multiply_inline(part, scale);
  endfunction

  logic [3:0] valid_q;
  logic scaled;
  request_t request_q1, request_q2, request_q3;
  logic [3:0][2:0] faces_q1, faces_q2, faces_q3;
  lane_words_t [3:0] point_q1, point_q2, point_q3;
  lane_words_t major_q, scale, references;
  gradients_t gradients;

  assign valid_o = valid_q[3];

  float_reciprocal #(4) u_reciprocal (
      .clk_i, .rst_ni,
      .valid_i(valid_q[0] && request_q1.projects), .operand_i(major_q),
      .valid_o(scaled), .result_o(scale)
  );
  texture_operands u_operands (
      .clk_i, .rst_ni, .valid_i(valid_q[1]), .request_i(request_q2), .point_i(point_q2),
      .gradients_o(gradients), .reference_o(references)
  );

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      ScaleArrivesWithItsQuad_A : assert (!rst_ni || scaled == request_q3.projects);
      request_o <= request_q3;
      point_o   <= point_q3;
      if (request_q3.has_steps) gradients_o <= gradients;
      if (request_q3.compares) reference_o <= references;
      if (scaled) begin
        for (int lane = 0; lane < 4; lane++) begin
          for (int along = 0; along < 2; along++) begin
            point_o[along][lane] <= on_face(faces_q3[lane], along, point_q3[0][lane],
                                            point_q3[1][lane], point_q3[2][lane], scale[lane]);
          end
          point_o[2][lane] <= 32'(faces_q3[lane]);
          if (request_q3.has_steps) begin
            for (int direction = 0; direction < 2; direction++) begin
              for (int along = 0; along < 3; along++) begin
                gradients_o[direction][along][lane] <= on_face(
                    faces_q3[lane], along, gradients[direction][0][lane],
                    gradients[direction][1][lane], gradients[direction][2][lane], scale[lane]);
              end
            end
          end
        end
      end
    end
    if (valid_q[1]) begin
      {request_q3, faces_q3} <= {request_q2, faces_q2};
      point_q3 <= point_q2;
    end
    if (valid_q[0]) begin
      {request_q2, faces_q2} <= {request_q1, faces_q1};
      point_q2 <= point_q1;
    end
    if (valid_i) begin
      automatic logic [3:0] index = quad_i.sampler;
      automatic sample_operation_e operation = quad_i.operation;
      automatic logic loads = operation == SampleOperationLoad;
      automatic texture_target_e target =
          loads ? TextureTargetBuffer : state_i.samplers[index].target;
      automatic number_e number = loads ? NumberUint :
          effective_number(state_i.samplers[index].format, state_i.samplers[index].number);
      automatic filter_e min_filter = state_i.samplers[index].min_filter;
      automatic logic cube = target == TextureTargetCube;
      automatic logic filters = quad_i.token == TokenData && operation <= SampleOperationGradients;
      automatic logic may_step = filters && operation != SampleOperationGiven;
      automatic logic anisotropic =
          may_step && state_i.samplers[index].max_anisotropy > 1 && target != TextureTargetVolume &&
          effective_filter(min_filter, number, target) == FilterLinear;
      request_q1 <= '{
          filters: filters,
          fetches: operation == SampleOperationFetch || loads,
          loads: loads,
          sizes: operation == SampleOperationSize,
          projects: filters && cube,
          counts_texels: state_i.samplers[index].unnormalized && !cube,
          compares: filters && state_i.samplers[index].compares && !is_integer(number),
          has_steps: anisotropic || may_step &&
              (state_i.samplers[index].mip_filter != MipFilterNone ||
               state_i.samplers[index].mag_filter != min_filter),
          per_lane: cube || operation == SampleOperationGradients,
          anisotropic: anisotropic,
          target: target,
          number: number,
          operation: operation,
          offset: cube ? '0 : quad_i.offset & {{4{target == TextureTargetVolume}}, 8'hff},
          sampler: index,
          lanes: operation <= SampleOperationSize || loads ? quad_i.lanes : '0,
          token: quad_i.token
      };
      point_q1 <= quad_i.coordinate;
      if (filters && cube) begin
        for (int lane = 0; lane < 4; lane++) begin
          automatic float_t x = float_absolute(quad_i.coordinate[0][lane]);
          automatic float_t y = float_absolute(quad_i.coordinate[1][lane]);
          automatic float_t z = float_absolute(quad_i.coordinate[2][lane]);
          automatic logic [1:0] axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
          faces_q1[lane] <= {axis, quad_i.coordinate[axis][lane][31]};
          major_q[lane]  <= larger(x, larger(y, z));
        end
      end
    end
    valid_q <= rst_ni ? {valid_q[2:0], valid_i} : '0;
  end
endmodule
