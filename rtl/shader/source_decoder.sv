// Holds the constants, and turns the sources of an instruction into masks: it reads the constants
// in the instruction's first cycle, and sources_o is ready after the second. The same four read
// ports serve load_constant.
module source_decoder
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic                                      clk_i,
    input  logic                                      write_i,
    input  logic         [ConstantLineBits-1:0]       write_line_i,
    input  read_reply_t                               write_data_i,
    input  bank_t                                     bank_i,
    input  logic         [                12:0]       constant_count_i,
    input  logic                                      starts_i,
    /* verilator lint_off UNUSEDSIGNAL */  // The destination is the sequencer's business.
    input  instruction_t                              instruction_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic         [                15:0]       address_i,
    output sources_t                                  sources_o,
    input  logic                                      gather_i,
    input  logic         [                 3:0][31:0] indices_i,
    output logic         [                 3:0][31:0] constants_o,
    output logic         [                 3:0]       in_range_o
);
  /*verilator inline_module*/
  localparam int AddressBits = ConstantLineBits + 4;

  logic [3:0][AddressBits-1:0] addresses;
  logic [3:0] in_range;
  logic started_q;

  always_comb begin
    logic [31:0] index;
    {addresses, in_range} = '0;
    index = '0;
    if (starts_i || gather_i) begin
      for (int i = 0; i < 4; i++) begin
        index = gather_i ? indices_i[i] : 32'(instruction_i.source[i].index);
        addresses[i] = AddressBits'(in_bank(bank_i, AddressBits, index));
        in_range[i]  = index < 32'(constant_count_i);
      end
    end
  end

  line_store #(
      .Lines(ConstantStoreLines),
      .Ports(4)
  ) u_constants (
      .clk_i,
      .write_i,
      .write_line_i,
      .write_data_i,
      .read_i(starts_i || gather_i),
      .read_address_i(addresses),
      .read_data_o(constants_o)
  );

  always_ff @(posedge clk_i) begin
    if (started_q) begin
      for (int i = 0; i < 4; i++) begin
        automatic operand_kind_e kind = instruction_i.source[i].kind;
        automatic logic [31:0] mask = {!instruction_i.source[i].absolute, {31{1'b1}}};
        automatic logic [31:0] value = '0;
        if (kind == OperandKindLiteral) value = instruction_i.literal;
        if (kind == OperandKindConstant && in_range_o[i]) value = constants_o[i];
        sources_o.mask[i] <= kind == OperandKindRegister ? mask : '0;
        sources_o.flip[i] <= value & mask ^ {instruction_i.source[i].negate, 31'b0};
      end
      // Some instructions have a source that they do not name.
      case (instruction_i.opcode)
        OpcodeLoadConstant: sources_o.flip[1] <= instruction_i.literal;
        OpcodeLoadLocal, OpcodeStoreLocal: sources_o.flip[2] <= instruction_i.literal;
        OpcodeBranch: sources_o.flip[1] <= 32'(instruction_i.literal[15:0]);
        OpcodeJoin: {sources_o.mask[0], sources_o.flip[0]} <= {{32{1'b1}}, 32'(address_i)};
        default: ;
      endcase
    end
    started_q  <= starts_i;
    in_range_o <= in_range;
  end
endmodule
