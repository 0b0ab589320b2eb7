using 'tiers.bicep'

param location = 'eastus'
param adminPassword = 'CANARY-never-print-1'
