//! A directed graph that stays free of cycles.

/// An edge from what must wait to what it waits for.
pub(super) type Edge = (usize, usize);

#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// For each node, those that it waits for.
    pub needs: Vec<Vec<usize>>,
}

impl Graph {
    pub(super) fn new(nodes: usize) -> Self {
        Self { needs: vec![Vec::new(); nodes] }
    }

    pub(super) fn add_node(&mut self) -> usize {
        self.needs.push(Vec::new());
        self.needs.len() - 1
    }

    /// Adds the edges that close no cycle. Returns the sets of nodes that the others would have tied together.
    pub(super) fn add_acyclic(&mut self, edges: &[Edge]) -> Vec<Vec<usize>> {
        let mut trial = self.clone();
        for &(node, need) in edges {
            trial.needs[node].push(need);
        }
        let (components, component_of) = trial.components();
        for &(node, need) in edges.iter().filter(|&&(node, need)| component_of[node] != component_of[need]) {
            self.needs[node].push(need);
        }
        components.into_iter().filter(|component| component.len() > 1).collect()
    }

    pub(super) fn reversed(&self) -> Self {
        let mut reversed = Self::new(self.needs.len());
        for (node, needs) in self.needs.iter().enumerate() {
            for &need in needs {
                reversed.needs[need].push(node);
            }
        }
        reversed
    }

    /// The strongly connected components, and each node's, by Kosaraju's two searches.
    fn components(&self) -> (Vec<Vec<usize>>, Vec<usize>) {
        let count = self.needs.len();
        let mut seen = vec![false; count];
        let finished: Vec<_> = (0..count).flat_map(|start| self.post_order(start, &mut seen)).collect();

        let (reversed, mut seen) = (self.reversed(), vec![false; count]);
        let components: Vec<_> = finished.iter().rev().map(|&start| reversed.post_order(start, &mut seen)).collect();
        let mut component_of = vec![0; count];
        for (number, component) in components.iter().enumerate() {
            for &node in component {
                component_of[node] = number;
            }
        }
        (components, component_of)
    }

    fn post_order(&self, start: usize, seen: &mut [bool]) -> Vec<usize> {
        let (mut finished, mut stack) = (Vec::new(), Vec::new());
        if !std::mem::replace(&mut seen[start], true) {
            stack.push((start, self.needs[start].iter()));
        }
        while let Some((node, rest)) = stack.last_mut() {
            if let Some(&next) = rest.find(|&&next| !seen[next]) {
                seen[next] = true;
                stack.push((next, self.needs[next].iter()));
            } else {
                finished.push(*node);
                stack.pop();
            }
        }
        finished
    }
}
