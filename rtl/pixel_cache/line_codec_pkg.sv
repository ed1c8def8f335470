// Half a line is a header of 32 bits, and a field of 14 bits for each word of the line: what that
// word differs by from a prediction. Words that need no field lend theirs to the slopes.
//
//   codec          header             a field                               lent
//   plane          word 0             the difference                        0, 1, 4: two 21-bit slopes
//   plane, narrow  depth 0, x slope   two differences of 7 bits             0: the y slope
//   deltas         word 0             green 5; red, blue less green, alpha 3
package line_codec_pkg;
  import rastrum_pkg::*;

  typedef logic [13:0] field_t;
  typedef struct packed {
    field_t [LineWords-1:0] fields;
    logic [31:0] header;
  } half_line_t;

  typedef enum logic [1:0] {
    CodingPlane,
    CodingNarrowPlane,
    CodingDeltas
  } coding_e;

  typedef struct packed {
    logic [20:0] per_y;
    logic [20:0] per_x;
  } slopes_t;

  function automatic coding_e coding_of(line_codec_e codec, logic narrow);
    return codec == LineCodecDeltas ? CodingDeltas : narrow ? CodingNarrowPlane : CodingPlane;
  endfunction

  function automatic logic is_lent(coding_e coding, logic [3:0] word);
    return word == 0 || coding == CodingPlane && (word == 1 || word == 4);
  endfunction

  // The slopes of a line, from its words 0, 1 and 4, cut to what half a line holds.
  function automatic slopes_t slopes_of(coding_e coding, logic [31:0] first, logic [20:0] right,
                                        logic [20:0] below);
    case (coding)
      CodingPlane: return {below - first[20:0], right - first[20:0]};
      CodingNarrowPlane:
      return {21'($signed(14'(below - first[20:0]))), 5'b0, first[31:16] - first[15:0]};
      default: return '0;
    endcase
  endfunction

  // The slopes that half a line holds in its header and its fields 0, 1 and 4.
  function automatic slopes_t stored_slopes(coding_e coding, logic [31:0] header,
                                            field_t [2:0] lent);
    case (coding)
      CodingPlane: return lent;
      CodingNarrowPlane: return {21'($signed(lent[0])), 5'b0, header[31:16] - header[15:0]};
      default: return '0;
    endcase
  endfunction

  function automatic field_t lent_field(coding_e coding, slopes_t slopes, logic [3:0] word);
    if (coding != CodingPlane) return slopes.per_y[13:0];
    return word == 0 ? slopes[13:0] : word == 1 ? slopes[27:14] : slopes[41:28];
  endfunction

  function automatic logic [31:0] prediction(coding_e coding, logic [31:0] header, slopes_t slopes,
                                             logic [3:0] word);
    /*verilator no_inline_task*/
    logic [31:0] per_x = 32'($signed(slopes.per_x));
    logic [31:0] left = header + 32'(word[3:2]) * 32'($signed(slopes.per_y));
    if (coding != CodingNarrowPlane) return left + 32'(word[1:0]) * per_x;
    left += 32'({word[1:0], 1'b0}) * per_x;
    return {16'(left + per_x), left[15:0]};
  endfunction

  function automatic logic [31:0] decoded(coding_e coding, logic [31:0] predicted, field_t field);
    /*verilator no_inline_task*/
    logic [7:0] green = 8'($signed(field[4:0]));
    case (coding)
      CodingPlane: return predicted + 32'($signed(field));
      CodingNarrowPlane:
      return {
        predicted[31:16] + 16'($signed(field[13:7])), predicted[15:0] + 16'($signed(field[6:0]))
      };
      default:
      return {
        predicted[31:24] + 8'($signed(field[13:11])),
        predicted[23:16] + green + 8'($signed(field[10:8])),
        predicted[15:8] + green,
        predicted[7:0] + green + 8'($signed(field[7:5]))
      };
    endcase
  endfunction

  // The low bits of the differences. A word fits if it can be decoded from them.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic field_t encoded(coding_e coding, logic [31:0] predicted, logic [31:0] word);
    /*verilator no_inline_task*/
    logic [4:0] green = word[12:8] - predicted[12:8];
    case (coding)
      CodingPlane: return word[13:0] - predicted[13:0];
      CodingNarrowPlane: return {word[22:16] - predicted[22:16], word[6:0] - predicted[6:0]};
      default:
      return {
        word[26:24] - predicted[26:24],
        word[18:16] - predicted[18:16] - green[2:0],
        word[2:0] - predicted[2:0] - green[2:0],
        green
      };
    endcase
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */
endpackage
