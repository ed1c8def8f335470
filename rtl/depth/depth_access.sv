// Decodes each draw's tests, and turns each sample into an access to the depth cache and the job
// that waits beside it. Registered, but for culled_i, which empties the access being pushed.
module depth_access
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import depth_pkg::*;
(
    input  logic                       clk_i,
    input  logic                       rst_ni,
    input  logic                       opens_i,
    /* verilator lint_off UNUSEDSIGNAL */  // Only the target and the tests.
    input  depth_stencil_state_t       draw_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output depth_rule_t          [1:0] rules_o,        // Back, then front, from after opens_i.
    input  logic                       coded_valid_i,
    input  quad_sample_t               coded_i,
    input  quad_words_t                codes_i,
    input  logic                       culled_i,
    output logic                       push_o,
    output cache_access_t              access_o,
    output depth_job_t                 job_o
);
  /*verilator inline_module*/
  logic [1:0] reads_q, writes_q;
  cache_access_t access_q;

  always_comb begin
    access_o = access_q;
    if (culled_i) {access_o.quad.reads, access_o.quad.writes, access_o.quad.pixels} = '0;
  end

  function automatic logic depends_on_stored(compare_e compare);
    return compare != CompareAlways && compare != CompareNever;
  endfunction

  // A test without its buffer passes.
  task automatic decode();
    logic has_depth, packs_stencil, writes_depth;
    compare_e compare;
    has_depth = draw_i.target.format != FormatNone;
    packs_stencil = draw_i.target.format == FormatZ24s8;
    writes_depth = has_depth && draw_i.depth_write;
    compare = has_depth ? draw_i.depth_compare : CompareAlways;
    for (int front = 0; front < 2; front++) begin
      stencil_face_t face;
      logic writes, modifies;
      face = front != 0 ? draw_i.stencil_front : draw_i.stencil_back;
      if (!packs_stencil && draw_i.target.format != FormatR32g32) begin
        {face.compare, face.write_mask} = {CompareAlways, 8'b0};
      end
      writes = face.write_mask != 0 && (face.on_fail | face.on_depth_fail | face.on_pass) != 0;
      // The operations after `replace` start from the stored value.
      modifies = face.write_mask != '1 || face.on_fail > StencilOpReplace ||
          face.on_depth_fail > StencilOpReplace || face.on_pass > StencilOpReplace;
      rules_o[front] <= {packs_stencil, writes_depth, compare, face};
      writes_q[front] <= writes || writes_depth;
      reads_q[front] <= depends_on_stored(compare) || depends_on_stored(face.compare) ||
          writes && modifies;
    end
  endtask

  always_ff @(posedge clk_i) begin
    push_o <= rst_ni && coded_valid_i;
    if (coded_valid_i) begin
      job_o.depths <= codes_i;
      job_o.place  <= coded_i.place;
      job_o.rule   <= coded_i.front ? rules_o[1] : rules_o[0];
      if (coded_i.token != TokenData) begin
        access_q <= token_access(coded_i.token);
      end else begin
        access_q <= access_of(draw_i.target, coded_i.place.plane, coded_i.x, coded_i.y,
                              coded_i.pixels, reads_q[coded_i.front], writes_q[coded_i.front]);
      end
    end
    if (opens_i) decode();
  end
endmodule
