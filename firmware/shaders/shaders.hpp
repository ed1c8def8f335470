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

/// A tile of elements larger than a word is 2 rows of 8 words, seen here as 4×4 pixels. Word u of
/// row v is pixel (4 (u / 8) + u % 4, 2 v + u % 8 / 4). CONST[0] is the first (u, v), then the
/// last; CONST[1].xy is the distance to the source.
inline constexpr std::string_view kCopyWords = R"(FRAG
DCL IN[0], POSITION, LINEAR
DCL OUT[0], COLOR
DCL SAMP[0]
DCL CONST[0..1]
DCL TEMP[0..1]
IMM[0] FLT32 { 0.25, 0.5, 0.125, 0.0 }
IMM[1] FLT32 { 2.0, 4.0, 0.0, 0.0 }
FLR TEMP[0].xy, IN[0]
MUL TEMP[1].xy, TEMP[0], IMM[0]
FLR TEMP[1].xy, TEMP[1]
MAD TEMP[0].y, -TEMP[1].yyyy, IMM[1].xxxx, TEMP[0].yyyy
ADD TEMP[0].y, TEMP[0].yyyy, TEMP[1].xxxx
MAD TEMP[0].x, TEMP[0].yyyy, IMM[1].yyyy, TEMP[0].xxxx
MOV TEMP[0].y, TEMP[1].yyyy
ADD TEMP[1].xy, TEMP[0], -CONST[0]
ADD TEMP[1].zw, CONST[0], -TEMP[0].xyxy
KILL_IF TEMP[1]
ADD TEMP[0].xy, TEMP[0], CONST[1]
MUL TEMP[1].xy, TEMP[0].xxxx, IMM[0].xzxz
FLR TEMP[1].xy, TEMP[1]
ADD TEMP[1].z, TEMP[1].yyyy, -TEMP[1].xxxx
MAD TEMP[0].x, TEMP[1].zzzz, IMM[1].yyyy, TEMP[0].xxxx
ADD TEMP[0].y, TEMP[0].yyyy, -TEMP[1].yyyy
MAD TEMP[0].y, TEMP[0].yyyy, IMM[1].xxxx, TEMP[1].xxxx
ADD TEMP[0].xy, TEMP[0], IMM[0].yyyy
TEX OUT[0], TEMP[0], SAMP[0], RECT
END
)";

}  // namespace rastrum::shaders
