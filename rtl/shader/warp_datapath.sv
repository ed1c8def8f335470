// The stages of a beat: read registers, form operands, compute, write. The write lands in time for
// the same beat of the next instruction, four cycles behind. Table functions and loads take a
// detour, and pass through the operand stage a second time as moves.
module warp_datapath
  import rastrum_pkg::*;
  import shader_pkg::*;
  import float_pkg::*;
  import float_tables_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 beat_valid_i,
    input  beat_t                beat_i,
    // These four follow the beat by a cycle.
    input  row_t                 a_i,
    input  row_t                 b_i,
    input  row_t                 c_i,
    /* verilator lint_off UNUSEDSIGNAL */  // Only a fetch has a fourth source.
    input  sources_t             sources_i,
    /* verilator lint_on UNUSEDSIGNAL */
    // The constants follow their indices by a cycle.
    output logic                 gather_o,
    output logic     [3:0][31:0] indices_o,
    input  logic     [3:0][31:0] constants_i,
    input  logic     [3:0]       in_range_i,
    // So do the local words that are loaded.
    output logic                 load_o,
    output logic                 store_o,
    output beat_t                access_beat_o,
    output row_t                 words_o,
    output row_t                 stored_o,
    input  row_t                 loaded_i,
    // The threads whose first source has a bit set, after a branch, a join or a discard.
    output threads_t             condition_o,
    output logic                 write_o,
    output beat_t                write_beat_o,
    output row_t                 result_o
);
  /*verilator inline_module*/
  beat_t operand_beat_q, compute_beat_q, gathered_beat_q;
  beat_t table_beat_q, table_beat_qq, table_beat_qqq;
  logic operand_valid_q, compute_valid_q, table_valid_q, table_done, gathered_q, loaded_q;
  row_t a_q, b_q, c_q, table_result;

  function automatic beat_t recast(beat_t original, opcode_e opcode);
    recast = original;
    recast.opcode = opcode;
  endfunction

  function automatic float_t source_a(logic [3:0] lane);
    return a_i[lane] & sources_i.mask[0] ^ sources_i.flip[0];
  endfunction

  float_lane #(
      .Lanes(Lanes)
  ) u_lanes (
      .clk_i,
      .valid_i(compute_valid_q),
      .opcode_i(compute_beat_q.opcode),
      .saturate_i(compute_beat_q.saturate),
      .a_i(a_q),
      .b_i(b_q),
      .c_i(c_q),
      .result_o
  );

  float_transcendental #(
      .Lanes(Lanes)
  ) u_tables (
      .clk_i,
      .rst_ni,
      .valid_i(table_valid_q),
      // Both enums list the six functions in the same order.
      .operation_i(transcendental_e'(3'(compute_beat_q.opcode - OpcodeReciprocal))),
      .operand_i(a_q),
      .valid_o(table_done),
      .result_o(table_result)
  );

  always_ff @(posedge clk_i) begin
    automatic opcode_e opcode = operand_beat_q.opcode;
    write_o <= compute_valid_q;
    write_beat_o <= compute_beat_q;
    table_beat_qqq <= table_beat_qq;
    table_beat_qq <= table_beat_q;
    table_beat_q <= compute_beat_q;
    {compute_valid_q, table_valid_q} <= '0;

    if (table_done) begin
      OperandStageFreeForTables_A : assert (!operand_valid_q || !rst_ni);
      a_q <= table_result;
      compute_beat_q <= recast(table_beat_qqq, OpcodeMove);
      compute_valid_q <= 1'b1;
    end
    if (gathered_q) begin
      for (int i = 0; i < Lanes; i++) a_q[i] <= in_range_i[i%4] ? constants_i[i%4] : '0;
      compute_beat_q  <= recast(gathered_beat_q, OpcodeMove);
      compute_valid_q <= 1'b1;
    end
    if (loaded_q) begin
      a_q <= loaded_i;
      compute_beat_q <= recast(gathered_beat_q, OpcodeMove);
      compute_valid_q <= 1'b1;
    end
    {gathered_q, loaded_q} <= {gather_o, load_o};
    gathered_beat_q <= access_beat_o;
    {gather_o, load_o, store_o} <= '0;

    if (operand_valid_q) begin
      if (opcode == OpcodeLoadConstant) begin
        for (int i = 0; i < 4; i++) begin
          indices_o[i] <= source_a({operand_beat_q.quad[1:0], 2'(i)}) + sources_i.flip[1];
        end
        access_beat_o <= operand_beat_q;
        gather_o <= 1'b1;
      end else if (opcode == OpcodeLoadLocal || opcode == OpcodeStoreLocal) begin
        for (int i = 0; i < Lanes; i++) words_o[i] <= source_a(4'(i)) + sources_i.flip[2];
        stored_o <= b_i & {Lanes{sources_i.mask[1]}} ^ {Lanes{sources_i.flip[1]}};
        access_beat_o <= operand_beat_q;
        {load_o, store_o} <= {opcode == OpcodeLoadLocal, opcode == OpcodeStoreLocal};
      end else if (tests_condition(opcode)) begin
        automatic logic [Lanes-1:0] is_set;
        for (int i = 0; i < Lanes; i++) is_set[i] = source_a(4'(i)) != 0;
        condition_o[{operand_beat_q.quad[3:2], 4'b0}+:Lanes] <= is_set;
        // A branch moves its target into the wake register.
        a_q <= {Lanes{sources_i.flip[1]}};
        compute_beat_q <= recast(operand_beat_q, OpcodeMove);
        compute_valid_q <= opcode == OpcodeBranch;
      end else if (opcode == OpcodeDerivativeX || opcode == OpcodeDerivativeY) begin
        automatic logic [3:0] axis = opcode == OpcodeDerivativeX ? 4'd1 : 4'd2;
        for (int i = 0; i < Lanes; i++) begin
          a_q[i] <= source_a(4'(i) | axis);
          b_q[i] <= float_negate(source_a(4'(i) & ~axis));
        end
        compute_beat_q  <= recast(operand_beat_q, OpcodeAdd);
        compute_valid_q <= 1'b1;
      end else begin
        a_q <= a_i & {Lanes{sources_i.mask[0]}} ^ {Lanes{sources_i.flip[0]}};
        b_q <= b_i & {Lanes{sources_i.mask[1]}} ^ {Lanes{sources_i.flip[1]}};
        c_q <= c_i & {Lanes{sources_i.mask[2]}} ^ {Lanes{sources_i.flip[2]}};
        compute_beat_q <= operand_beat_q;
        table_valid_q <= is_transcendental(opcode);
        compute_valid_q <= !is_transcendental(opcode);
      end
    end
    operand_valid_q <= beat_valid_i;
    operand_beat_q  <= beat_i;
    if (!rst_ni) begin
      {operand_valid_q, compute_valid_q, table_valid_q, gather_o, gathered_q, write_o} <= '0;
      {load_o, store_o, loaded_q} <= '0;
    end
  end

  if (TranscendentalLatencyCycles != 3) $error("The detour of a table function has three stages.");
endmodule
