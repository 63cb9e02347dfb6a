#pragma once

#include <string_view>

namespace gridscope {

// Links of version 1 are compressed against this text, which makes them five times shorter.
// Changing one byte would break every link ever sent: a new dictionary needs a new version.
constexpr std::string_view kLinkDictionary = R"({
  "format": "gridscope",
  "version": 1,
  "title": "",
  "figure": {
    "kind": "view",
    "crop": "16:9",
    "paper": "light",
    "title": "",
    "code": false,
    "legend": true,
    "memory": false,
    "formula": false,
    "blank": false
  },
  "steps": [
    {
      "caption": "",
      "asks": false,
      "answer": "",
      "scene": {
        "sizing": "grid-fits",
        "grid": [3, 2, 1],
        "block": [4, 3, 1],
        "data": [11, 5, 1],
        "order": "row",
        "shared_bytes": 0,
        "registers": 32,
        "capability": "9.0",
        "guard": true,
        "own_stream": false,
        "element_bytes": 4,
        "selection": null,
        "scope": "thread",
        "tab": "launch",
        "view": "2d",
        "color_by": "block",
        "label": "index",
        "theme": "light",
        "tuple_order": "xyz",
        "x_role": "column",
        "outline_warps": false,
        "show_memory": true,
        "spread": 0.2,
        "slice_first": [0, 0, 0],
        "slice_last": [null, null, null],
        "viewpoint": {
          "flat": null,
          "solid": null,
          "memory": null,
          "yaw": 0.55,
          "pitch": 0.42
        }
      },
      "schedule": null
    }
  ],
  "current": 0
}
)";

}  // namespace gridscope
