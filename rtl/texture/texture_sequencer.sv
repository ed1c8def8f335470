// Steps through a quad's probes: for each group of TextureLanes lanes that wants a result, each
// tap, level and part. A quad without lanes is one probe. turn_o depends combinationally on
// lanes_i and last_i.
module texture_sequencer
  import rastrum_pkg::*;
  import texture_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic         [3:0] lanes_i,
    input  probe_index_t       last_i,
    input  logic               advance_i,
    output probe_index_t       index_o,
    output turn_t              turn_o
);
  localparam logic [3:0] Group = 4'((1 << TextureLanes) - 1);

  logic [3:0] done_q, waiting, group;
  logic [1:0] first_lane;

  assign waiting = lanes_i & ~done_q;
  assign first_lane =
      (waiting[0] ? 2'd0 : waiting[1] ? 2'd1 : waiting[2] ? 2'd2 : 2'd3) & ~2'(TextureLanes - 1);
  assign group = Group << first_lane;
  assign turn_o = '{
          first_lane: first_lane,
          starts_lanes: index_o == '0,
          ends_lanes: index_o == last_i,
          ends_quad: index_o == last_i && (waiting & ~group) == 0
      };

  always_ff @(posedge clk_i) begin
    if (!rst_ni) {index_o, done_q} <= '0;
    else if (advance_i) begin
      if (turn_o.ends_lanes) begin
        index_o <= '0;
        done_q  <= turn_o.ends_quad ? '0 : done_q | group;
      end else if (index_o.part != last_i.part) index_o.part <= index_o.part + 1'b1;
      else if (index_o.level != last_i.level) index_o <= {index_o.tap, 1'b1, 2'b0};
      else index_o <= {index_o.tap + 1'b1, 3'b0};
    end
  end
endmodule
