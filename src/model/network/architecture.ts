/** The paper's networks, which make one forward pass for each candidate. */
export const WINDOW_VARIANTS = ["4mha-4cnn", "4mha", "1mha", "4cnn-4mha", "4cnn"] as const;
export const ARCHITECTURES = ["bilstm", "attention", ...WINDOW_VARIANTS] as const;

export type EncodeOnceArchitecture = ({ name: "bilstm"; units: number; layers: number } | { name: "attention" }) & {
  /** Of a token's encoding, and of the heads' hidden layers. */
  width: number;
  dropout: number;
  /** It reads the words of given entities, and not only their types. */
  readsNames?: boolean;
};

export interface WindowArchitecture {
  name: (typeof WINDOW_VARIANTS)[number];
  dropout: number;
}

export type Architecture = EncodeOnceArchitecture | WindowArchitecture;

export function isWindowed(architecture: Architecture): architecture is WindowArchitecture {
  return WINDOW_VARIANTS.some((name) => name === architecture.name);
}

export function architectureNamed(
  name: Architecture["name"],
  dropout: number,
  units: number,
  readsNames?: boolean,
  layers = 2,
): Architecture {
  if (name === "bilstm") return { name, width: 128, units, layers, dropout, readsNames };
  return name === "attention" ? { name, width: 128, dropout, readsNames } : { name, dropout };
}
