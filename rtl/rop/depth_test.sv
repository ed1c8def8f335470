// The stencil and depth tests of a quad, and the colour access of the pixels that pass.
// One quad a cycle, registered; it never stalls.
module depth_test
  import rastrum_pkg::*;
  import rop_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    input  depth_setup_t        setup_i,
    input  logic                valid_i,
    input  token_e              token_i,
    input  logic          [3:0] pixels_i,
    input  depth_quad_t         quad_i,
    input  quad_words_t         stored_i,
    output logic                done_o,
    output quad_update_t        update_o,
    output pixel_quad_t         write_o,
    output cache_access_t       color_access_o,
    output counter_t            passed_count_o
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
    if (!rst_ni) begin
      passed_count_o <= '0;
    end else if (valid_i && token_i != TokenData) begin
      write_o <= '0;
      write_o.token <= token_i;
      color_access_o <= token_access(token_i);
    end else if (valid_i) begin
      automatic stencil_face_t face = quad_i.front ? setup_i.faces[1] : setup_i.faces[0];
      automatic logic has_stencil = face.compare != CompareAlways || face.write_mask != 0;
      automatic logic [3:0] passed, written;
      for (int i = 0; i < 4; i++) begin
        automatic logic nearer = passes(setup_i.compare, quad_i.depth[i], 32'(stored_i[i][23:0]));
        automatic stencil_result_t stencil = '{agrees: pixels_i[i], default: '0};
        automatic logic [31:0] bits, value;
        if (has_stencil && pixels_i[i]) stencil = test_stencil(face, stored_i[i][31:24], nearer);
        passed[i] = stencil.agrees & nearer;
        bits = {stencil.bits, setup_i.write_mask & {24{passed[i]}}};
        value = {stencil.value, quad_i.depth[i][23:0]} & bits;
        written[i] = bits != 0;
        update_o.bits[i]  <= bits;
        update_o.value[i] <= value;
        write_o.value[i]  <= value;
      end
      write_o.primitive_id <= quad_i.primitive_id;
      {write_o.written, write_o.token} <= {written, TokenData};
      {write_o.y, write_o.x} <= {quad_i.y, quad_i.x};
      color_access_o <= access_of(
          setup_i.color, quad_i.x, quad_i.y, passed, setup_i.color_reads, setup_i.color_writes
      );
      passed_count_o <= passed_count_o + counter_t'($countones(passed));
    end
  end
endmodule
