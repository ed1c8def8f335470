// Takes one step a cycle: fill its line, read it, align the element, convert it.
// Lines are replaced in the order of the look-ups, so none is lost before its last reader.
// The ready outputs depend combinationally on the step and on fills_valid_i.
module vertex_converter
  import rastrum_pkg::*;
  import float_pkg::*;
  import vertex_fetch_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         steps_valid_i,
    output logic         steps_ready_o,
    input  vertex_step_t steps_i,
    output logic         ids_ready_o,
    input  vertex_ids_t  ids_i,
    input  logic         fills_valid_i,
    output logic         fills_ready_o,
    input  read_reply_t  fills_i,
    output logic         attributes_valid_o,
    input  logic         attributes_ready_i,
    output quad_beat_t   attributes_o
);
  logic room, filled_valid_q, read_valid_q, aligned_valid_q, beat_valid_q;
  /* verilator lint_off UNUSEDSIGNAL */
  vertex_step_t filled_q, read_q, aligned_q;  // Each stage needs fewer of the fields.
  /* verilator lint_on UNUSEDSIGNAL */
  read_reply_t line;
  logic [7:0][31:0] element_q;
  quad_beat_t beat_q;

  // From an integer in the top `bits` of `field`.
  function automatic float_t from_integer(logic [31:0] field, int bits, logic is_signed,
                                          logic normalized, logic stays_integer);
    /*verilator no_inline_task*/
    logic negative;
    logic [31:0] size;
    int size_bits;
    negative = is_signed && field[31];
    size = negative ? -32'(signed'(field) >>> (32 - bits)) : field >> (32 - bits);
    size_bits = bits - 32'(is_signed);
    if (stays_integer) return negative ? -size : size;
    if (!normalized) return float_from_magnitude(negative, size, 0);
    if (bits == 32) return float_from_magnitude(negative, size, size_bits);
    if (size >> size_bits != 0) return FloatSign | FloatOne;
    return {negative, 31'b0} | float_from_unorm(size[23:0], size_bits);
  endfunction

  function automatic float_t from_double(logic [63:0] bits);
    /*verilator no_inline_task*/
    if (&bits[62:52] && bits[51:0] != 0) return FloatNan;
    return float_pack(bits[63], int'(bits[62:52]) - 1023 + 127, {1'b1, bits[51:22], |bits[21:0]});
  endfunction

  function automatic int pitch_bits(component_type_e component_type);
    case (component_type)
      ComponentTypeInt8: return 8;
      ComponentTypePacked: return 10;
      ComponentTypeInt16, ComponentTypeFloat16: return 16;
      default: return 32;
    endcase
  endfunction

  assign steps_ready_o = steps_valid_i && (!steps_i.miss || fills_valid_i) &&
      (!steps_i.ends_beat || room);
  assign fills_ready_o = steps_ready_o && steps_i.miss;
  assign ids_ready_o = aligned_valid_q && aligned_q.format.is_ids && aligned_q.ends_element;

  sram #(
      .word_t(read_reply_t),
      .Words (VertexLines)
  ) u_lines (
      .clk_i,
      .write_i(fills_ready_o),
      .write_address_i(steps_i.place),
      .write_data_i(fills_i),
      .read_i(filled_valid_q && filled_q.is_read),
      .read_address_i(filled_q.place),
      .read_data_o(line)
  );

  always_ff @(posedge clk_i) begin
    if (aligned_valid_q) begin
      automatic element_format_t format = aligned_q.format;
      automatic int pitch = pitch_bits(format.component_type);
      automatic logic swaps = format.swap_red_blue && !format.is_ids;
      if (aligned_q.lane == 0) begin
        beat_q <= '0;
        beat_q.token <= aligned_q.token;
        beat_q.closes_warp <= aligned_q.closes_warp;
      end
      if (aligned_q.ends_element) begin
        beat_q.lanes <= 4'b1111 >> 2'd3 - aligned_q.lane;
        for (int c = 0; c < 4; c++) begin
          automatic logic [6:0] first_bit = 7'(c * pitch);
          automatic int bits = c == 3 && pitch == 10 ? 2 : pitch;
          automatic logic [31:0] value = element_q[first_bit[6:5]] >> first_bit[4:0];
          if (format.is_ids) begin
            value = c == 0 ? ids_i.index : c == 1 ? ids_i.number : 0;
          end else if (c >= format.components) begin
            value = c != 3 ? 0 : format.is_integer ? 1 : FloatOne;
          end else if (format.component_type != ComponentTypeFloat32) begin
            case (format.component_type)
              ComponentTypeFloat16: value = float_from_half(value[15:0]);
              ComponentTypeFixed32: value = float_from_fixed(value, 16);
              ComponentTypeFloat64: value = from_double(element_q[2*c+:2]);
              default: begin
                value = from_integer(value << (32 - bits), bits, format.is_signed,
                                     format.normalized, format.is_integer);
              end
            endcase
          end
          beat_q.value[swaps && c % 2 == 0 ? 2 - c : c][aligned_q.lane] <= value;
        end
      end
    end
    beat_valid_q <= rst_ni && aligned_valid_q && aligned_q.ends_beat;

    if (read_valid_q) begin
      aligned_q <= read_q;
      for (int i = 0; i < 8; i++) begin
        if (i < 4 || read_q.format.component_type == ComponentTypeFloat64) begin
          automatic logic [6:0] first_byte = 7'(read_q.offset_bytes) + 7'(4 * i);
          automatic logic [3:0] index = first_byte[5:2], next = first_byte[5:2] + 1'b1;
          automatic logic [31:0] word =
              32'({line.data[next], line.data[index]} >> {first_byte[1:0], 3'b0});
          // A second line supplies only the bytes that wrapped round the first.
          if (read_q.second_line && !first_byte[6]) begin
            automatic logic [31:0] kept = index == '1 ? '1 >> {first_byte[1:0], 3'b0} : '1;
            word = element_q[i] & kept | word & ~kept;
          end
          element_q[i] <= read_q.is_read ? word : '0;
        end
      end
    end
    aligned_valid_q <= rst_ni && read_valid_q;

    if (filled_valid_q) read_q <= filled_q;
    read_valid_q <= rst_ni && filled_valid_q;

    if (steps_ready_o) filled_q <= steps_i;
    filled_valid_q <= rst_ni && steps_ready_o;
  end

  stream_queue #(
      .item_t(quad_beat_t),
      .Depth (VertexFetchAttributesDepth)
  ) u_attributes (
      .clk_i,
      .rst_ni,
      .room_o (room),
      .claim_i(steps_ready_o && steps_i.ends_beat),
      .push_i (beat_valid_q),
      .item_i (beat_q),
      .valid_o(attributes_valid_o),
      .ready_i(attributes_ready_i),
      .item_o (attributes_o)
  );
endmodule
