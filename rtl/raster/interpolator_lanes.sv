// The interpolator's arithmetic: a vector for the pixels of a quad each cycle. It never stalls.
// Counted from valid_i: planes in the cycles 0 to 2, w in 3 and 4, weights in 5, the two
// multiply-adds in 6 and 7. Planes and weights hold for the later beats of their quad.
module interpolator_lanes
  import rastrum_pkg::*;
  import float_pkg::*;
  import raster_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               valid_i,
    input  beat_order_t        order_i,
    input  logic               has_extras_i,
    input  beat_extras_t       extras_i,
    input  plane_t       [2:0] planes_i,           // these four only if the order evaluates
    input  float_t             x_i,
    input  float_t             y_i,
    input  logic [3:0][1:0][5:0] places_i,
    output logic               read_o,             // in cycle 5
    output logic         [5:0] read_address_o,
    input  varying_t           varying_i,          // in cycle 6
    output logic               valid_o,            // in cycle 8
    output quad_beat_t         beat_o
);
  /*verilator inline_module*/
  logic [8:1] age_q;
  beat_order_t weighing, first_q;  // in the cycles 5 and 6
  /* verilator lint_off UNUSEDSIGNAL */
  beat_order_t second_q;
  /* verilator lint_on UNUSEDSIGNAL */
  beat_extras_t extras;
  logic evaluated, looked_up_q, inverted;
  float_t [2:0][3:0] values, looking_up_q, values_q;  // 1 / w, i / w, j / w
  float_t [3:0] w, i_q, j_q, late_j_q, rise2_q;
  input_source_e weighed_for_q;
  float_t [3:0][3:0] position_q, partial_q;

  assign read_o = age_q[5] && weighing.source <= InputSourceFlat;
  assign read_address_o = weighing.address;
  assign valid_o = age_q[8];

  plane_evaluator #(
      .Planes(3)
  ) u_planes (
      .clk_i,
      .rst_ni,
      .valid_i (valid_i && order_i.evaluates),
      .planes_i,
      .x_i,
      .y_i,
      .displaced_i(order_i.displaced),
      .places_i,
      .valid_o (evaluated),
      .values_o(values)
  );

  float_reciprocal #(
      .Lanes(4)
  ) u_w (
      .clk_i,
      .rst_ni,
      .valid_i  (evaluated),
      .operand_i(values[0]),
      .valid_o  (inverted),
      .result_o (w)
  );

  raster_delay #(
      .item_t(beat_order_t),
      .Cycles(5)
  ) u_orders (
      .clk_i,
      .rst_ni,
      .valid_i,
      .item_i(order_i),
      .item_o(weighing)
  );

  raster_delay #(
      .item_t(beat_extras_t),
      .Cycles(5)
  ) u_extras (
      .clk_i,
      .rst_ni,
      .valid_i(valid_i && has_extras_i),
      .item_i (extras_i),
      .item_o (extras)
  );

  always_ff @(posedge clk_i) begin
    if (age_q[7]) begin
      for (int c = 0; c < 4; c++) begin
        if (!second_q.components[c]) beat_o.value[c] <= '0;
        else if (second_q.source > InputSourceAffine) beat_o.value[c] <= partial_q[c];
        else begin
          for (int p = 0; p < 4; p++) begin
            beat_o.value[c][p] <= float_multiply_add(late_j_q[p], rise2_q[c], partial_q[c][p]);
          end
        end
      end
      beat_o.token <= second_q.token;
      {beat_o.closes_warp, beat_o.lanes} <= {1'b0, second_q.lanes};
    end

    if (age_q[6]) begin
      second_q <= first_q;
      unique case (first_q.source)
        InputSourceFlat: for (int c = 0; c < 4; c++) partial_q[c] <= {4{varying_i.flat[c]}};
        InputSourcePosition, InputSourceCoverage: partial_q <= position_q;
        InputSourceFace: partial_q <= {{4{FloatOne}}, 256'b0, {4{!first_q.front, FloatOne[30:0]}}};
        InputSourceSprite: partial_q <= {{4{FloatOne}}, 128'b0, j_q, i_q};
        default: begin
          for (int c = 0; c < 4; c++) begin
            if (first_q.components[c]) begin
              for (int p = 0; p < 4; p++) begin
                partial_q[c][p] <=
                    float_multiply_add(i_q[p], varying_i.rise1[c], varying_i.base[c]);
              end
            end
          end
          late_j_q <= j_q;
          rise2_q  <= varying_i.rise2;
        end
      endcase
    end

    if (age_q[5]) begin
      automatic input_source_e source = weighing.source;
      first_q <= weighing;
      if (source == InputSourcePosition) begin
        for (int p = 0; p < 4; p++) begin
          position_q[0][p] <= float_from_fixed(32'({extras.x | 13'(p[0]), 1'b1}), 1);
          position_q[1][p] <= float_from_fixed(32'({extras.y | 13'(p[1]), 1'b1}), 1);
        end
        position_q[3:2] <= {values_q[0], extras.depth};
        if (inverted) weighed_for_q <= source;
      end else if (source == InputSourceCoverage) begin
        position_q[3:1] <= {{4{FloatOne}}, 256'b0};
        for (int p = 0; p < 4; p++) position_q[0][p] <= float_from_fixed(32'(extras.eighths[p]), 3);
      end else if (weighing.corner != 0) begin
        i_q <= {4{weighing.corner == 2 ? FloatOne : '0}};
        j_q <= {4{weighing.corner == 3 ? FloatOne : '0}};
        weighed_for_q <= InputSourceFlat;
      end else if (source != InputSourceFlat && source != InputSourceFace &&
                   (inverted || source != weighed_for_q)) begin
        automatic logic corrects = source == InputSourcePerspective;
        for (int p = 0; p < 4; p++) begin
          i_q[p] <= float_multiply(values_q[1][p], corrects ? w[p] : extras.w1);
          j_q[p] <= float_multiply(values_q[2][p], corrects ? w[p] : extras.w2);
        end
        weighed_for_q <= source;
      end
    end
    if (looked_up_q) values_q <= looking_up_q;
    if (evaluated) looking_up_q <= values;

    looked_up_q <= rst_ni && evaluated;
    age_q <= rst_ni ? {age_q[7:1], valid_i} : '0;
  end
endmodule
