// The stencil and depth tests of one sample of each pixel of a quad.
// One a cycle, registered; it never stalls.
module depth_test
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import depth_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 valid_i,
    input  token_e               token_i,
    input  logic           [3:0] pixels_i,
    input  depth_job_t           job_i,
    /* verilator lint_off UNUSEDSIGNAL */  // An element has at most a word and a byte.
    input  quad_elements_t       stored_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic                 done_o,
    output quad_update_t         update_o,
    output depth_result_t        result_o
);
  typedef struct packed {
    logic agrees;
    logic [7:0] bits;
    logic [7:0] value;
  } stencil_result_t;

  function automatic stencil_result_t test_stencil(stencil_face_t face, logic [7:0] stored,
                                                   logic nearer);
    /*verilator no_inline_task*/
    logic agrees;
    stencil_op_e op;
    logic [7:0] wanted, found, value, bits;
    {wanted, found} = {face.value & face.read_mask, stored & face.read_mask};
    agrees = passes(face.compare, 32'(wanted), 32'(found));
    op = !agrees ? face.on_fail : nearer ? face.on_pass : face.on_depth_fail;
    case (op)
      StencilOpReplace: value = face.value;
      StencilOpIncrement: value = stored + 8'(stored != '1);
      StencilOpDecrement: value = stored - 8'(stored != '0);
      StencilOpIncrementWrap: value = stored + 8'd1;
      StencilOpDecrementWrap: value = stored - 8'd1;
      StencilOpInvert: value = ~stored;
      default: value = 0;
    endcase
    bits = op == StencilOpKeep ? 0 : face.write_mask;
    return {agrees, bits, value & bits};
  endfunction

  always_ff @(posedge clk_i) begin
    done_o <= rst_ni && valid_i;
    if (valid_i) begin
      automatic depth_rule_t rule = job_i.rule;
      automatic logic has_stencil = rule.face.compare != CompareAlways || rule.face.write_mask != 0;
      automatic logic [31:0] depth_bits = rule.packs_stencil ? 32'hffffff : '1;
      automatic logic [3:0] passed, written;
      for (int i = 0; i < 4; i++) begin
        automatic logic [31:0] stored = stored_i[0][i] & depth_bits;
        // Floats that are not negative sort as their bits do; the others count as zero.
        automatic logic nearer = passes(rule.compare, job_i.depths[i], stored[31] ? 0 : stored);
        automatic stencil_result_t stencil = '{agrees: pixels_i[i], default: '0};
        automatic logic [31:0] bits, value;
        if (has_stencil && pixels_i[i]) begin
          stencil = test_stencil(
              rule.face, rule.packs_stencil ? stored_i[0][i][31:24] : stored_i[1][i][7:0], nearer);
        end
        passed[i] = stencil.agrees & nearer;
        bits = passed[i] && rule.writes_depth ? depth_bits : '0;
        value = job_i.depths[i] & bits;
        written[i] = bits != 0 || stencil.bits != 0;
        if (rule.packs_stencil) {bits[31:24], value[31:24]} = {stencil.bits, stencil.value};
        update_o.bits[0][i] <= bits;
        update_o.value[0][i] <= value;
        update_o.bits[1][i] <= 32'(stencil.bits);
        update_o.value[1][i] <= 32'(stencil.value);
        result_o.value[i] <= rule.packs_stencil ? value : value ^ 32'(stencil.value);
      end
      {result_o.token, result_o.written, result_o.passed} <= {token_i, written, passed};
      result_o.place <= job_i.place;
    end
  end
endmodule
