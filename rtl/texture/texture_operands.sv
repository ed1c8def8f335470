// Keeps the gradients and references that arrive ahead of their quads. One that finds its FIFO full
// is dropped, one that is missing reads as zero, and a token clears them all. One stage.
module texture_operands
  import rastrum_pkg::*;
  import float_pkg::*;
  import texture_pkg::*;
(
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              valid_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  request_t          request_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  lane_words_t [3:0] point_i,
    output gradients_t        gradients_o,  // Of lane 0 alone, unless the request is per_lane.
    output lane_words_t       reference_o
);
  localparam int X = 0, Y = 1, Reference = 2;

  lane_words_t [2:0] along_x[WarpQuads], along_y[WarpQuads];
  lane_words_t references[WarpQuads];
  logic [2:0][$clog2(WarpQuads)-1:0] head_q, tail_q;
  logic [2:0][$clog2(WarpQuads):0] count_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic sample_operation_e operation = request_i.operation;
      automatic logic takes_d = operation inside {SampleOperationBias, SampleOperationGiven};

      if (operation == SampleOperationGradients) begin
        gradients_o <= '0;
        if (count_q[X] != 0) gradients_o[X] <= along_x[head_q[X]];
        if (count_q[Y] != 0) gradients_o[Y] <= along_y[head_q[Y]];
      end else if (request_i.has_steps) begin
        for (int axis = 0; axis < 3; axis++) begin
          if (axis < 2 || request_i.target != TextureTargetFlat) begin
            gradients_o[X][axis] <= {4{float_subtract(point_i[axis][3], point_i[axis][2])}};
            gradients_o[Y][axis] <= {4{float_subtract(point_i[axis][0], point_i[axis][2])}};
          end
        end
      end

      if (request_i.compares) begin
        if (request_i.target == TextureTargetFlat) reference_o <= point_i[2];
        else if (!takes_d) reference_o <= point_i[3];
        else reference_o <= count_q[Reference] != 0 ? references[head_q[Reference]] : '0;
      end

      if (operation != SampleOperationDerivatives) begin
        automatic logic [2:0] pops = {takes_d, {2{operation == SampleOperationGradients}}};
        for (int i = 0; i < 3; i++) begin
          if (pops[i] && count_q[i] != 0) begin
            head_q[i]  <= head_q[i] + 1'b1;
            count_q[i] <= count_q[i] - 1'b1;
          end
          if (32'(operation) == 32'(SampleOperationGradientX) + i && 32'(count_q[i]) < WarpQuads)
          begin
            if (i == X) along_x[tail_q[i]] <= point_i[2:0];
            if (i == Y) along_y[tail_q[i]] <= point_i[2:0];
            if (i == Reference) references[tail_q[i]] <= point_i[0];
            tail_q[i]  <= tail_q[i] + 1'b1;
            count_q[i] <= count_q[i] + 1'b1;
          end
        end
      end
    end
    if (!rst_ni || valid_i && request_i.token != TokenData) {head_q, tail_q, count_q} <= '0;
  end
endmodule
