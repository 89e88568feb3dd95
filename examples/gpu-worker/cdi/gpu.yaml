# Stand-ins for two GPUs. For real ones, `nvidia-ctk cdi generate` writes such a file in /etc/cdi, where skeg looks.
cdiVersion: 0.6.0
kind: nvidia.com/gpu
devices:
  - name: "0"
    containerEdits:
      deviceNodes: [{path: /dev/nvidia0, hostPath: /dev/zero}]
      env: [GPU=/dev/nvidia0]
  - name: "1"
    containerEdits:
      deviceNodes: [{path: /dev/nvidia1, hostPath: /dev/zero}]
      env: [GPU=/dev/nvidia1]
