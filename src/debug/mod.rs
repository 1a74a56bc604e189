//! Traces, explanations, breakpoints and console commands. Draws nothing.
