// What the parts of the shader core pass to one another.
package shader_pkg;
  import rastrum_pkg::*;

  localparam int Lanes = 16;
  localparam int WarpThreads = 4 * WarpQuads;
  localparam int LiveWarps = ShaderWarps > SpareWarps ? ShaderWarps - SpareWarps : 1;
  localparam int ProgramLineBits = $clog2(ProgramStoreLines);
  localparam int ConstantLineBits = $clog2(ConstantStoreLines);

  typedef logic [$clog2(ShaderWarps)-1:0] slot_t;
  typedef logic [$clog2(ShaderDraws)-1:0] bank_t;
  typedef logic [WarpThreads-1:0] threads_t;  // Bit 4 q + l is lane l of quad q.
  typedef logic [Lanes-1:0][31:0] row_t;  // One register of four quads.
  typedef logic [3:0][3:0][31:0] column_t;  // Four registers of one quad.
  typedef logic [ProgramLineBits:0] line_count_t;
  typedef logic [$clog2(ShaderLocalWords)-1:0] local_word_t;
  typedef logic [$clog2(ShaderLocalWords):0] local_count_t;

  // Beyond the program's registers: the address of the join that a sleeping thread waits for.
  typedef logic [7:0] register_t;
  localparam register_t WakeRegister = register_t'(ShaderRegisters);

  typedef struct packed {
    local_count_t local_words;
    logic is_local;
    logic [7:0] count;
  } input_layout_t;

  typedef struct packed {
    logic counted;
    logic is_local;
    logic [10:0] count;
    local_word_t base;
    logic [MaxShaderOutputs-1:0][3:0] components;
  } output_layout_t;

  // A draw whose program and constants are on chip.
  typedef struct packed {
    bank_t program_bank;
    bank_t constant_bank;
    logic [14:0] instruction_count;
    logic [12:0] constant_count;
    logic [4:0] live_warp_limit;
    local_count_t local_words;
    output_layout_t outputs;
  } shader_draw_t;

  // What a slot holds: a warp, which may be empty, or a token.
  typedef struct packed {
    token_e token;
    slot_t slot;
    logic [4:0] quads;
    threads_t lanes;
  } warp_t;

  // A warp between two clauses.
  typedef struct packed {
    logic [2:0] fetches;
    logic [$clog2(InstructionLimit):0] executed;
    logic [15:0] address;
    slot_t slot;
    logic [4:0] quads;
    threads_t awake;
    threads_t lanes;
  } parked_warp_t;

  typedef struct packed {
    output_layout_t outputs;
    warp_t warp;
  } finished_warp_t;

  // Every kind of source is (register & mask) ^ flip.
  typedef struct packed {logic [3:0][31:0] mask, flip;} sources_t;

  // One cycle's share of an instruction: four quads, or one quad of a load_constant.
  typedef struct packed {
    opcode_e opcode;
    logic saturate;
    register_t destination;
    slot_t slot;
    logic [3:0] quad;
    logic [Lanes-1:0] awake;
  } beat_t;

  typedef struct packed {
    slot_t slot;
    logic [1:0] group;
    logic [2:0] enables;
    register_t [2:0] registers;
  } row_read_t;

  typedef struct packed {
    slot_t slot;
    logic [3:0] quad;
    logic [3:0][6:0] registers;
  } column_read_t;

  typedef struct packed {
    slot_t slot;
    logic [3:0] quad;
    logic [6:0] first_register;
  } column_place_t;

  typedef struct packed {
    slot_t slot;
    logic [3:0] quad;
    local_word_t first_word;
  } slot_place_t;

  typedef struct packed {
    logic last;  // Of its fetch.
    column_place_t place;
    logic [3:0] write_mask;
    logic [3:0] lanes;
  } fetch_tag_t;

  typedef struct packed {
    logic [2:0][3:0] offset;
    sample_operation_e operation;
    logic [3:0] write_mask;
    logic [3:0] sampler;
  } fetch_literal_t;

  // A fetch, or a token, on its way to `samples`.
  typedef struct packed {
    token_e token;
    fetch_literal_t literal;
    logic [6:0] destination;
    slot_t slot;
    logic [3:0][6:0] registers;
  } fetch_t;

  function automatic slot_t next_slot(slot_t slot);
    return slot == slot_t'(ShaderWarps - 1) ? '0 : slot + 1'b1;
  endfunction

  // An address in a store. The offset may run on into the later banks.
  function automatic logic [31:0] in_bank(bank_t bank, int address_bits, logic [31:0] offset);
    return (32'(bank) << address_bits - $bits(bank_t)) + offset;
  endfunction

  function automatic logic is_transcendental(opcode_e opcode);
    return opcode >= OpcodeReciprocal && opcode <= OpcodeCosine;
  endfunction

  function automatic logic tests_condition(opcode_e opcode);
    return opcode >= OpcodeDiscard && opcode <= OpcodeJoin;
  endfunction
endpackage
