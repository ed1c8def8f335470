// Where each format keeps its channels. Fields narrower than 8 bits are repeated, which keeps their
// value, so a channel has 8 bits of precision or more.
package texture_format_pkg;
  import rastrum_pkg::*;

  typedef struct packed {
    logic [7:0] shift;
    logic [7:0] width;  // Zero if the format lacks the channel.
  } channel_field_t;

  // Compressed texels count as r8g8b8a8 here, and the alpha bit of b5g5r5a1 as a byte.
  function automatic channel_field_t channel_field(format_e format, logic [1:0] channel);
    /*verilator no_inline_task*/
    channel_field_t [3:0] fields;  // Red is on the left.
    case (format)
      FormatR8: fields = {8'd0, 8'd8, 48'b0};
      FormatR8g8: fields = {8'd0, 8'd8, 8'd8, 8'd8, 32'b0};
      FormatR8g8b8a8, FormatBc1Rgba, FormatBc2, FormatBc3:
      fields = {8'd0, 8'd8, 8'd8, 8'd8, 8'd16, 8'd8, 8'd24, 8'd8};
      FormatBc1Rgb, FormatEtc1: fields = {8'd0, 8'd8, 8'd8, 8'd8, 8'd16, 8'd8, 16'b0};
      FormatB8g8r8a8: fields = {8'd16, 8'd8, 8'd8, 8'd8, 8'd0, 8'd8, 8'd24, 8'd8};
      FormatB5g6r5: fields = {8'd11, 8'd5, 8'd5, 8'd6, 8'd0, 8'd5, 16'b0};
      FormatB5g5r5a1: fields = {8'd10, 8'd5, 8'd5, 8'd5, 8'd0, 8'd5, 8'd15, 8'd8};
      FormatB4g4r4a4: fields = {8'd8, 8'd4, 8'd4, 8'd4, 8'd0, 8'd4, 8'd12, 8'd4};
      FormatZ16: fields = {8'd0, 8'd16, 48'b0};
      FormatZ24s8: fields = {8'd0, 8'd24, 48'b0};
      default: fields = '0;
    endcase
    return fields[3-32'(channel)];
  endfunction

  function automatic logic is_srgb(logic srgb, logic [7:0] width, logic [1:0] channel);
    return srgb && width == 8 && channel != 3;
  endfunction

  function automatic logic [4:0] channel_precision(format_e format, logic srgb,
                                                   logic [1:0] channel);
    /*verilator no_inline_task*/
    logic [7:0] width;
    width = 8'(channel_field(format, channel));
    if (is_srgb(srgb, width, channel)) return 16;
    return width == 0 ? 8 : 5'(width < 8 ? 8'(2 * width) : width);
  endfunction

  function automatic logic [15:0] srgb_curve(int code);
    return 16'($rtoi(65535.0 * (code <= 10 ? code / 255.0 / 12.92
                                           : ((code / 255.0 + 0.055) / 1.055) ** 2.4) + 0.5));
  endfunction

  function automatic logic [255:0][15:0] srgb_table();
    for (int code = 0; code < 256; code++) srgb_table[code] = srgb_curve(code);
  endfunction

  localparam logic [255:0][15:0] SrgbToLinear = srgb_table();

  function automatic logic [15:0] srgb_to_linear(logic [7:0] code);
    /*verilator no_inline_task*/
    return SrgbToLinear[code];
  endfunction
endpackage
