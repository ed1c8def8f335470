// The driver's own shaders, in TGSI. Each fragment shader finds its place from its pixel's centre,
// which is exact, and samples in texels.
#pragma once

#include <string_view>

namespace rastrum::shaders {

inline constexpr std::string_view kPassPosition = R"(VERT
DCL IN[0]
DCL OUT[0], POSITION
MOV OUT[0], IN[0]
END
)";

/// CONST[0] is the colour.
inline constexpr std::string_view kClear = R"(FRAG
DCL OUT[0], COLOR
DCL CONST[0]
MOV OUT[0], CONST[0]
END
)";

/// The source position is the pixel's, times CONST[0].xy, plus CONST[0].zw.
inline constexpr std::string_view kBlitColor = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], COLOR
DCL SAMP[0]
DCL CONST[0]
DCL TEMP[0]
MAD TEMP[0].xy, IN[0], CONST[0], CONST[0].zwzw
TEX OUT[0], TEMP[0], SAMP[0], RECT
END
)";

/// As kBlitColor, from a volume at the depth CONST[1].x.
inline constexpr std::string_view kBlitVolume = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], COLOR
DCL SAMP[0]
DCL CONST[0..1]
DCL TEMP[0]
MAD TEMP[0].xy, IN[0], CONST[0], CONST[0].zwzw
MOV TEMP[0].z, CONST[1].xxxx
TEX OUT[0], TEMP[0], SAMP[0], 3D
END
)";

/// As kBlitColor, with the mean of a volume's first CONST[1].x slices, whose inverse is CONST[1].y.
inline constexpr std::string_view kResolve = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], COLOR
DCL SAMP[0]
DCL CONST[0..1]
DCL TEMP[0..3]
IMM[0] FLT32 { 0.5, 1.0, 2.0, 0.0 }
MAD TEMP[0].xy, IN[0], CONST[0], CONST[0].zwzw
MOV TEMP[0].z, IMM[0].xxxx
MOV TEMP[1], IMM[0].wwww
BGNLOOP
ADD TEMP[3], TEMP[0], IMM[0].wwyw
TEX TEMP[2], TEMP[0], SAMP[0], 3D
TEX TEMP[3], TEMP[3], SAMP[0], 3D
MUL TEMP[2], TEMP[2], CONST[1].yyyy
MAD TEMP[2], TEMP[3], CONST[1].yyyy, TEMP[2]
ADD TEMP[1], TEMP[1], TEMP[2]
ADD TEMP[0].z, TEMP[0], IMM[0]
SGE TEMP[2].x, TEMP[0].zzzz, CONST[1].xxxx
IF TEMP[2].xxxx
BRK
ENDIF
ENDLOOP
MOV OUT[0], TEMP[1]
END
)";

/// The pixel's own integers, with 255 as white.
inline constexpr std::string_view kShowIntegers = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], COLOR
DCL SAMP[0]
DCL TEMP[0]
IMM[0] FLT32 { 0.003921569, 0.0, 0.0, 0.0 }
TEX TEMP[0], IN[0], SAMP[0], RECT
I2F TEMP[0], TEMP[0]
MUL OUT[0], TEMP[0], IMM[0].xxxx
END
)";

/// As kBlitColor, into the depth.
inline constexpr std::string_view kBlitDepth = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], POSITION
DCL SAMP[0]
DCL CONST[0]
DCL TEMP[0]
MAD TEMP[0].xy, IN[0], CONST[0], CONST[0].zwzw
TEX TEMP[0].x, TEMP[0], SAMP[0], RECT
MOV OUT[0].z, TEMP[0].xxxx
END
)";

/// Both surfaces are one tile wide, so element number y * width + x is at that place in memory.
/// CONST[0] is (first element, last element, distance to the source); CONST[1] (width, 1 / width).
inline constexpr std::string_view kCopyElements = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], COLOR
DCL SAMP[0]
DCL CONST[0..1]
DCL TEMP[0..1]
IMM[0] FLT32 { 0.5, 0.0, 0.0, 0.0 }
FLR TEMP[0].xy, IN[0]
MAD TEMP[0].x, TEMP[0].yyyy, CONST[1].xxxx, TEMP[0].xxxx
ADD TEMP[1].x, TEMP[0].xxxx, -CONST[0].xxxx
ADD TEMP[1].y, CONST[0].yyyy, -TEMP[0].xxxx
KILL_IF TEMP[1].xyxy
ADD TEMP[0].x, TEMP[0].xxxx, CONST[0].zzzz
MUL TEMP[0].y, TEMP[0].xxxx, CONST[1].yyyy
FLR TEMP[0].y, TEMP[0].yyyy
MAD TEMP[0].x, -TEMP[0].yyyy, CONST[1].xxxx, TEMP[0].xxxx
ADD TEMP[0].xy, TEMP[0], IMM[0].xxxx
TEX OUT[0], TEMP[0], SAMP[0], RECT
END
)";

}  // namespace rastrum::shaders
